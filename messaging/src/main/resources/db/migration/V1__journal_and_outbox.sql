-- Shared by the four services. Versions are numbered across all modules, so that a shared one always sorts last when added.

-- Each name's folded state, as JSON. A null state is a row made only to be locked.
create table journal (
    name  text collate "C" primary key,
    state text
) with (fillfactor = 70);

create table topic_offset (
    topic       text,
    partition   integer,
    next_offset bigint not null,
    primary key (topic, partition)
);

create table outbox (
    id      bigint generated always as identity primary key,
    topic   text not null,
    key     text,
    value   text,
    headers text not null
);

-- Names whose next step is to be looked at. A lane is the work of one worker, such as an account.
create table due_step (
    id   bigint generated always as identity primary key,
    lane text not null,
    name text not null
);
create index due_step_by_lane on due_step (lane, id);
