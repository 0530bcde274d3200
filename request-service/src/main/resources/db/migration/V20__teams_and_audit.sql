-- Since when a machine is destroyed or forgotten. For those of release 0.1.0 it is filled in once that release has gone.
alter table fleet_member add column over_at timestamptz;
create index fleet_member_living on fleet_member (fleet) where over_at is null;

create table audit (
    id        text collate "C" primary key,
    at        timestamptz not null,
    actor     text not null,
    fleet     text,
    entry     text not null,
    published boolean not null
);
create index audit_in_order on audit (at, id);
create index audit_unpublished on audit (at) where not published;
