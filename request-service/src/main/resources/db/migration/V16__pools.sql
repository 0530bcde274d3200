-- The pools that are not destroyed.
create table pool_fleet (
    name  text collate "C" primary key,
    fleet text not null
);
create index pool_fleet_by_fleet on pool_fleet (fleet);

-- When each pool is to be looked at. Rows are only added and deleted, so that the fold never waits for a look that is under way.
create table pool_look (
    id   bigint generated always as identity primary key,
    name text collate "C" not null,
    at   timestamptz not null
);
create index pool_look_by_name on pool_look (name);
create index pool_look_by_time on pool_look (at);
