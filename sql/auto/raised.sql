-- The level at its groups' new thresholds.
SELECT level.* EXCLUDE (min_count), greatest(min_count, coalesce(bar, 0)) AS min_count
FROM $level LEFT JOIN $bars ON bars.grp = level.grp
WHERE n >= coalesce(bar, 0)
