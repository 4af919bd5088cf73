-- Counts over parts of the baskets, added up.
SELECT node, CAST(sum(n) AS BIGINT) AS n FROM $counts GROUP BY node
