-- Frequent items, ranked.
SELECT CAST(row_number() OVER (ORDER BY grp, n, item) - 1 AS INT) AS r, grp, item, n, min_count FROM $counts JOIN $groups USING (grp) WHERE n >= min_count
