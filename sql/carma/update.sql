-- The lattice after a batch: n <= count <= n + missed. A set whose upper bound is within the allowance
-- is evicted.
SELECT merged.grp, merged.items, merged.n, merged.missed
FROM (
    SELECT grp, items, CAST(sum(n) AS BIGINT) AS n, min(missed) AS missed FROM $entries GROUP BY grp, items
) AS merged
JOIN $allowance ON allowance.grp = merged.grp
WHERE merged.n + merged.missed > allowance.missed_after
