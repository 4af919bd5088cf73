-- The depth of the deepest leaf.
SELECT coalesce(max(len(above)), 0) AS height FROM $leaves
