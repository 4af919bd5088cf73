-- The candidates with their counts.
SELECT candidates.*, CAST(coalesce(counts.n, 0) AS BIGINT) AS n
FROM $candidates LEFT JOIN $counts ON $same
