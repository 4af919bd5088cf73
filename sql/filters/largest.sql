-- The size of the largest candidate.
SELECT coalesce(max(len(items)), 0) AS size FROM $candidates
