-- How many pairs the items of each group make.
SELECT CAST(coalesce(sum(n * (n - 1) // 2), 0) AS BIGINT) AS n
FROM (SELECT count(*) AS n FROM $singles GROUP BY grp) AS per_group
