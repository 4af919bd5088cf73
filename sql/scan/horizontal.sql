-- The horizontal table: a numbered row per basket, with the sorted ranks of its frequent items.
SELECT row_number() OVER () - 1 AS t, grp, tid, ranks
FROM (
    SELECT grp, tid, list_sort(list_filter(
               ranks, lambda x: list_extract(by_rank, least(x + 1, len(by_rank))) IS NOT NULL)) AS ranks
    FROM $horizontal CROSS JOIN $lookup
) AS basket
