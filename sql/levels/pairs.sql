-- The pairs among counted itemsets, with their first item as the prefix.
SELECT CAST(list_min(ranks) AS BIGINT) AS prefix, list_max(ranks) AS r, grp, n FROM $itemsets WHERE len(ranks) = 2
