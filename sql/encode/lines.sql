-- Lines with the number of their group.
SELECT DISTINCT CAST(dense_rank() OVER (ORDER BY $order) - 1 AS INT) AS grp, tid, item, $by FROM $lines WHERE tid IS NOT NULL
