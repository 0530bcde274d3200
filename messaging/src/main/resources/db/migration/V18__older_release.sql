-- Has a row from when a database of release 0.1.0 is migrated until the last replica of that release has gone.
create table older_release (
    only_row boolean primary key default true check (only_row)
);
insert into older_release select true where exists (select from topic_offset);
