-- One row. The id is minted with the first request, and is found again in the log after a rebuild.
create table installation (
    only_row boolean primary key default true check (only_row),
    id       text not null
);

create table account (
    name   text primary key,
    status text not null
);

create table troubled_machine (
    name text collate "C" primary key
);

create table fleet_member (
    name  text primary key,
    fleet text not null
);
create index fleet_member_by_fleet on fleet_member (fleet);

-- Requests that carried an id. One that is known only from the log has no fingerprint or reply.
create table obeyed_request (
    request_id  text primary key,
    at          timestamptz not null default now(),
    fingerprint text,
    reply       text
);
create index obeyed_request_by_age on obeyed_request (at);

-- Who is signed in to the console. The id is derived from the cookie, and the token is sealed with it.
create table console_session (
    id         text primary key,
    actor      text not null,
    token      text not null,
    expires_at timestamptz not null
);
