-- The pool that a machine is a member of.
alter table listing add column pool text;
create index listing_by_pool on listing (pool, name) where pool is not null;

-- Each pool's status, as it was last published. It may be out of date while the pool has a due step in the lane "pool-states".
create table pool_listing (
    name   text collate "C" primary key,
    fleet  text not null,
    state  text not null,
    status text not null
);
create index pool_listing_by_state on pool_listing (state, name);

-- A row for each ten seconds in which a pool's status changed. "available" and "wanted" are as they were at their end, and hold
-- until the next row. "fewest" and "most" are of the numbers of available members that those statuses had.
create table pool_availability (
    name      text collate "C",
    at        timestamptz,
    wanted    integer not null,
    available integer not null,
    fewest    integer not null,
    most      integer not null,
    primary key (name, at)
);
