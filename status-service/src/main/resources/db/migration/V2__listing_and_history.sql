-- What machines are filtered by. The status itself is worked out from the journal when it is read.
create table listing (
    name    text collate "C" primary key,
    fleet   text not null,
    account text not null,
    phase   text not null,
    labels  text[] not null,
    hold    text collate "C",
    since   timestamptz not null
);
create index listing_by_hold on listing (hold, name) where hold is not null;
create index listing_by_fleet on listing (fleet, name);

create table history (
    name    text collate "C",
    version bigint,
    entry   text not null,
    primary key (name, version)
);
