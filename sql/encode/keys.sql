-- A number for each group.
SELECT CAST(row_number() OVER (ORDER BY $by) - 1 AS INT) AS grp, $by
FROM (SELECT DISTINCT $by FROM $counts WHERE n > 0) AS seen
