-- A first guess at each group's threshold: the lines of its item at a given place. To start low, it is 1 for a
-- group with fewer items, but no lower than what its commonest few, which make k sets, should keep together,
-- nor than what chance alone gives to k pairs of common items.
SELECT keys.grp, greatest(
           CASE WHEN $reach_down AND count(place) < $place THEN 1 ELSE coalesce(min(n), 1) END,
           CASE WHEN $reach_down AND count(place) >= $few
                THEN CAST(sum(n) FILTER (WHERE place <= $few) - ($few - 1) * max(n) AS BIGINT) ELSE 1 END,
           CASE WHEN $reach_down AND count(place) >= 2 * $root
                THEN CAST(floor(pow(min(n) FILTER (WHERE place <= $root), 2) / greatest($n_baskets, max(n))) AS BIGINT)
                ELSE 1 END
       ) AS lowest,
       coalesce(max(n), 1) AS highest
FROM $keys
LEFT JOIN (
    SELECT keys.grp, n, row_number() OVER (PARTITION BY keys.grp ORDER BY n DESC) AS place
    FROM $allowed AS counts JOIN $keys ON $counts_in_group WHERE item IS NOT NULL
) AS ranked ON ranked.grp = keys.grp AND place <= $place
GROUP BY keys.grp ORDER BY keys.grp
