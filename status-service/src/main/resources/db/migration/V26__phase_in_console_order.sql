-- With the phase in the index, the console skips to a late page without reading the rows before it.
create index listing_in_order_with_phase on listing (rtrim(name, '0123456789'), length(name), name) include (phase);
drop index listing_in_order;
