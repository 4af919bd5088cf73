-- The counts of single items, which may come in parts.
SELECT CAST(r AS BIGINT) AS node, sum(n) AS n FROM $items GROUP BY r
