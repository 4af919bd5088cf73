-- Larger itemsets that are sure to reach a count. Adding a sibling to a member loses at most its deficit,
-- the prefix's count less its own. Of any subset of the commoner siblings and its complement, one has at most
-- half of their deficits.
SELECT grp, n - deficits // 2 AS n, 0 AS sets,
       (((CAST(1 AS BIGINT) << least(commoner - 1, 20)) - 1) << least(perfect, 11)) AS promised
FROM (
    SELECT grp, n, min_count, perfect,
           count(*) OVER (PARTITION BY class, prefix ORDER BY n DESC ROWS UNBOUNDED PRECEDING) - 1 AS commoner,
           CAST(sum(whole - n) OVER (PARTITION BY class, prefix ORDER BY n DESC ROWS UNBOUNDED PRECEDING) AS BIGINT)
           - (whole - n) AS deficits
    FROM $members
) AS member
WHERE commoner > 1 AND n - deficits // 2 >= min_count
