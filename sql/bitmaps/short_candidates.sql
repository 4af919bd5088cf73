-- How many itemsets a level has, and how many pairs of siblings.
SELECT CAST(coalesce(sum(members), 0) AS BIGINT) AS itemsets,
       CAST(coalesce(sum(members * (members - 1) - followers * (followers - 1)), 0) AS BIGINT) // 2 AS candidates
FROM (SELECT count(*) AS members, count(*) FILTER (WHERE NOT leads) AS followers FROM $level GROUP BY class) AS class
