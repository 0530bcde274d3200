-- When an attempt was opened or closed, by this database's clock.
alter table attempt add column noted_at timestamptz not null default now();

-- The accounts whose attempts may all have been removed. They are still swept, so that strays are reported.
create table used_account (
    account      text primary key,
    installation text not null
);
