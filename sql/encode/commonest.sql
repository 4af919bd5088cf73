-- The commonest items.
SELECT item, CAST(sum(n) AS BIGINT) AS n FROM $counts GROUP BY item ORDER BY n DESC, item LIMIT 10
