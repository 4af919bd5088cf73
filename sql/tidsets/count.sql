-- An itemset's count is the number of its bits.
SELECT node, CAST(sum($bits) AS BIGINT) AS n FROM $tidsets GROUP BY node
