-- The itemsets that count towards k.
SELECT grp, n, CAST(1 AS BIGINT) AS sets, 0 AS promised FROM $itemsets WHERE $large_enough
