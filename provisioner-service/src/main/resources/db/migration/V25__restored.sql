-- Has its one row if the log has ever been restored from a backup. No machine is then created beside a stray of its name.
create table restored (
    restored boolean primary key check (restored)
);
