-- For each group: its threshold, the one that the user gave, and the itemsets that count towards k.
SELECT grp, min_count, $threshold AS lowest_allowed, coalesce(contenders, 0) AS contenders
FROM (SELECT *, 1 AS lowest FROM $groups) AS groups
LEFT JOIN (SELECT grp, CAST(max(down_to) AS BIGINT) AS contenders FROM $best GROUP BY grp) AS best USING (grp)
ORDER BY grp
