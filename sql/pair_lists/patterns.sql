-- For each listed member, how often each run of 9 mask bits comes with it.
SELECT CAST(key // (512 * $runs) AS INT) AS a, CAST(key // 512 % $runs AS INT) AS run, key % 512 AS pattern, n
FROM (
    SELECT abs((CAST(a AS BIGINT) * (512 * $runs) + pattern) % $slots) AS key, count(*) AS n
    FROM (
        SELECT unnest(ranks) AS a, pattern
        FROM (
            SELECT ranks, run * 512 + ((mask >> (54 - 9 * run)) & 511) AS pattern
            FROM $rows CROSS JOIN (SELECT unnest($run_numbers) AS run) AS runs
            WHERE ranks IS NOT NULL AND ((mask >> (54 - 9 * run)) & 511) <> 0
        ) AS cut
    ) AS entry
    GROUP BY abs((CAST(a AS BIGINT) * (512 * $runs) + pattern) % $slots)
) AS counted
