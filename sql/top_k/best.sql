-- Adds itemsets to a histogram of each group's highest counts, down to that of its k-th itemset.
-- Promised sets are not counted yet, and `n` is a lower bound for them.
SELECT grp, n, sets, down_to
FROM (
    SELECT grp, n, sets, promised, sum(sets + promised) OVER (PARTITION BY grp ORDER BY n DESC) AS down_to
    FROM (
        SELECT grp, n, CAST(sum(sets) AS BIGINT) AS sets, CAST(sum(promised) AS BIGINT) AS promised
        FROM $parts GROUP BY grp, n
    ) AS merged
) AS running
WHERE down_to - sets - promised < $k
