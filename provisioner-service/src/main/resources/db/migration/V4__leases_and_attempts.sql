-- Which replica may call an account's cloud. A stand-in lacks the account, and only tells its machines so.
create table account_lease (
    account    text primary key,
    cloud      text not null,
    holder     text not null,
    stand_in   boolean not null,
    epoch      bigint not null,
    expires_at timestamptz not null,
    -- As part of a key, the epoch cannot change under a "for key share" lock, which lets renewals pass.
    unique (account, epoch)
);

-- The replicas that offer to take accounts, and which accounts each has the settings of.
create table replica (
    name     text primary key,
    accounts text[] not null,
    seen_at  timestamptz not null
);

create table announced_account (
    account text primary key,
    cloud   text not null,
    status  text not null
);

create table paused_account (
    account text primary key
);

-- What a replica loads when it takes over an account.
create table live_machine (
    name    text collate "C" primary key,
    account text not null,
    cloud   text not null
);
create index live_machine_by_account on live_machine (account, cloud, name);

-- Every token that there has been, for the sweep.
create table attempt (
    token        text primary key,
    account      text not null,
    installation text not null,
    closed       boolean not null default false
);
create index attempt_by_account on attempt (account);
