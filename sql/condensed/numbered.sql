-- Candidates with an id. `realm` is what a superset must share to absorb a set: nothing for maximal sets,
-- the count for closed ones.
SELECT row_number() OVER () AS id, grp, items, n, $realm AS realm FROM $candidates
