-- The hold that a machine waits in, or has left only to probe it. For such a machine, "since" is when that wait began.
alter table listing add column held_in text collate "C";
update listing set held_in = hold where hold is not null;
create index listing_by_held_in on listing (held_in, name) where held_in is not null;

-- Concerns now tell errors of one rule apart, so the service lists these machines again.
insert into due_step (lane, name) select 'final-states', name from listing where concern is not null;

-- A pause is no failure.
update history set category = null, rule = null where category is not null and rule = 'muster.paused';
