-- The groups with their final thresholds.
SELECT grp, n_baskets, greatest(min_count, coalesce(bar, 0)) AS min_count, $by FROM $groups LEFT JOIN $bars USING (grp)
