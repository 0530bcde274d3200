-- When each machine's ttl ends. One without a ttl has no row.
create table expiry (
    name text collate "C" primary key,
    at   timestamptz not null
);

create index expiry_by_time on expiry (at);
