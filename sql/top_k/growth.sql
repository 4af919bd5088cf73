-- How many itemsets each group holds, and the count that the best quarter of them reaches.
SELECT grp, CAST(max(total) AS BIGINT) AS held, min(n) AS quarter
FROM (
    SELECT grp, n, sum(sets) OVER (PARTITION BY grp ORDER BY n DESC) - sets AS above,
           sum(sets) OVER (PARTITION BY grp) AS total
    FROM (SELECT grp, n, count(*) AS sets FROM $itemsets GROUP BY grp, n) AS histogram
) AS ranked
WHERE 4 * above < total GROUP BY grp
