-- The horizontal table: a row per basket, with a number and the ranks of its items.
SELECT row_number() OVER () - 1 AS t, grp, tid, ranks FROM $horizontal
