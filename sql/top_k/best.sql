-- Adds itemsets to a histogram of each group's highest counts, down to that of its k-th itemset.
SELECT grp, n, sets, down_to
FROM (
    SELECT grp, n, sets, sum(sets) OVER (PARTITION BY grp ORDER BY n DESC) AS down_to
    FROM (SELECT grp, n, CAST(sum(sets) AS BIGINT) AS sets FROM $parts GROUP BY grp, n) AS merged
) AS running
WHERE down_to - sets < $k
