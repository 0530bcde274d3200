-- When the open spans of a machine began: the whole provision or destroy, and its current step. A machine at rest has no row.
create table span_start (
    name       text collate "C" primary key,
    root_began timestamptz not null,
    step_began timestamptz not null
);

insert into span_start
select name, journey_began, step_began from census where phase not in ('provisioned', 'failed', 'skipped', 'destroyed');

-- The census stays, since a replica of release 0.1.0 may still be writing to it. It is emptied once that has gone.
