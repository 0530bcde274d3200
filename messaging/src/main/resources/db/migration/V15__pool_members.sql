-- The names that each pool has given out, until they are free again. Only request-service and status-service fill it.
create table pool_member (
    name    text collate "C" primary key,
    pool    text collate "C" not null,
    claimed boolean not null
);
create index pool_member_by_pool on pool_member (pool, claimed);
