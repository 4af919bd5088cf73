-- The frequent items.
SELECT r, grp, item, n, min_count, bit, listed_rank IS NOT NULL AS listed
FROM $codes JOIN $groups USING (grp)
WHERE r IS NOT NULL AND n >= min_count
