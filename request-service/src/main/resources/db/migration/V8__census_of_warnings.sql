-- The kinds of a machine's warnings, with commas between them.
alter table census add column warnings text not null default '';

-- Those that provisioners have observed are in the journal. Any other is counted from the machine's next event on.
update census set warnings = observed.kinds
from (
    select name, string_agg(distinct kind[1], ',') as kinds
    from journal, regexp_matches(state, '"kind":"(image-gone|not-running|not-updated|unobserved)"', 'g') as kind
    group by name) as observed
where census.name = observed.name and census.phase = 'provisioned';

-- A pause is no error.
update census set category = null where hold_kind = 'paused';
