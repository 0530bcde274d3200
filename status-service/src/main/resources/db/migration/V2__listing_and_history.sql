-- What machines are filtered by. The status itself is worked out from the journal when it is read.
create table listing (
    name     text collate "C" primary key,
    fleet    text not null,
    account  text not null,
    phase    text not null,
    labels   text[] not null,
    hold     text collate "C",
    since    timestamptz not null,
    -- For the console: the instance's id and addresses, why a person should look, and the next step's deadline.
    known_as text not null,
    concern  text collate "C",
    due_at   timestamptz
);
create index listing_by_hold on listing (hold, name) where hold is not null;
create index listing_by_fleet on listing (fleet, name);
create index listing_by_phase on listing (phase, name);
create index listing_by_deadline on listing (due_at) where due_at is not null;
create index listing_by_concern_age on listing (concern, since) where concern is not null;
-- The console's order, which puts web-2 before web-10.
create index listing_in_order on listing (rtrim(name, '0123456789'), length(name), name);
create index listing_by_concern on listing (concern, rtrim(name, '0123456789'), length(name), name) where concern is not null;

-- The listing, counted. No concern is written as ''.
create table headcount (
    fleet    text,
    account  text,
    phase    text,
    concern  text collate "C",
    machines integer not null,
    primary key (fleet, account, phase, concern)
);

-- Only a decision has a category and a rule, so those rows count each failure once.
create table history (
    name     text collate "C",
    version  bigint,
    entry    text not null,
    at       timestamptz not null,
    category text,
    rule     text,
    primary key (name, version)
);
create index history_failures on history (at) where category is not null;
