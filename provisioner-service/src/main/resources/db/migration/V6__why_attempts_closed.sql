-- Whose a closed attempt was, and what allows a sweep to delete an instance of it that shows later.
-- Release 0.1.0 did not record that, so the attempts that it closed have no reason, and their instances are left alone.
alter table attempt
    add column name          text not null default '',
    add column uid           text not null default '',
    add column delete_reason text;
