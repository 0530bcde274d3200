-- What metrics and traces need of each machine. A scrape reads all of it in one pass, so it has no further index.
create table census (
    name          text collate "C" primary key,
    account       text not null,
    phase         text not null,
    category      text,
    hold_kind     text,
    due_at        timestamptz,
    due_service   text,
    journey_began timestamptz not null,
    step_began    timestamptz not null,
    last_hold     text,
    held_since    timestamptz
) with (fillfactor = 80);
