-- The horizontal table: a numbered row per basket, with the sorted ranks of its frequent items.
SELECT row_number() OVER () - 1 AS t, grp, tid, ranks
FROM (SELECT grp, tid, list_sort(list(r)) AS ranks FROM $vertical GROUP BY grp, tid) AS basket
