-- How many pairs of siblings a level has.
SELECT CAST(coalesce(sum(members * (members - 1) - followers * (followers - 1)), 0) AS BIGINT) // 2 AS candidates
FROM (SELECT count(*) AS members, count(*) FILTER (WHERE NOT leads) AS followers FROM $level GROUP BY class) AS class
