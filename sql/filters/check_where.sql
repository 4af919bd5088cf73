-- Bound but never run, to check a condition on rows.
SELECT $columns FROM $source WHERE $condition
