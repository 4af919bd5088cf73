-- The counts of single items, from a column of itemsets and a column of their counts.
SELECT DISTINCT $grp AS grp, item, n
FROM (SELECT $grp, unnest($items) AS item, $n AS n FROM $source WHERE len($items) = 1) AS singles
