-- A first guess at each group's threshold: the lines of its item at a given place, or of its last item.
SELECT keys.grp, CASE WHEN $reach_down AND count(place) < $place THEN 1 ELSE coalesce(min(n), 1) END AS lowest,
       coalesce(max(n), 1) AS highest
FROM $keys
LEFT JOIN (
    SELECT keys.grp, n, row_number() OVER (PARTITION BY keys.grp ORDER BY n DESC) AS place
    FROM $allowed AS counts JOIN $keys ON $counts_in_group WHERE item IS NOT NULL
) AS ranked ON ranked.grp = keys.grp AND place <= $place
GROUP BY keys.grp ORDER BY keys.grp
