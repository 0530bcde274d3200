-- A name can pass from one team's fleet to another's, and a team may read only its own lines. Those of release 0.1.0 have none.
alter table history add column fleet text;
