-- Each group's number of baskets, and the count from which an itemset is frequent in it.
SELECT grp, n_baskets, $threshold AS min_count, $by
FROM (
    SELECT grp, CAST(coalesce(sum(baskets), 0) AS BIGINT) AS n_baskets FROM $keys LEFT JOIN $sizes USING (grp)
    GROUP BY grp
) AS counted
JOIN $floors USING (grp) JOIN $keys USING (grp)
