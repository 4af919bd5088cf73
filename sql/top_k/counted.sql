-- A level's itemsets, each with the subsets of its perfect extensions.
SELECT grp, n, (CAST(1 AS BIGINT) << least(perfect, 31)) AS sets, 0 AS promised FROM $members
