-- Finds frozen and incomplete journals without reading the others. It is only a first test, since a label may have either word.
-- An index whose own condition named "state" would rule out heap-only updates, and so slow every fold.
-- So would "like", which starts a match at each of the text's many quotes.
alter table journal add column may_need_refold boolean
    generated always as (strpos(state, '"frozen":') > 0 or strpos(state, '"incomplete":') > 0) stored;
create index journal_to_refold on journal (name) where may_need_refold;
