-- The horizontal table in a random order, so that any range of it is a fair sample.
SELECT row_number() OVER (ORDER BY hash(tid, grp, $seed), grp, tid) - 1 AS t, grp, tid, ranks FROM $horizontal
