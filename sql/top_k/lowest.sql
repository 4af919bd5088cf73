-- The lowest threshold of any group.
SELECT coalesce(min(min_count), 1) AS min_count FROM $groups
