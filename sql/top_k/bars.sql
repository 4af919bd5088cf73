-- The threshold of each group that has k itemsets. It steps over a tie that would bring too many.
SELECT grp, min(n) + CASE WHEN max(down_to) > $most THEN 1 ELSE 0 END AS bar
FROM $best GROUP BY grp HAVING max(down_to) >= $k
