-- How many itemsets each group holds, and the count that the best quarter of them reaches.
SELECT grp, max(total) AS held, min(n) AS quarter
FROM (
    SELECT grp, n, row_number() OVER (PARTITION BY grp ORDER BY n DESC) AS place, count(*) OVER (PARTITION BY grp) AS total
    FROM $itemsets
) AS ranked
WHERE 4 * (place - 1) < total GROUP BY grp
