-- Bound but never run, to check a condition on groups of rows.
SELECT $columns, count(*) AS n FROM $source HAVING $condition
