-- The source's rows that pass the user's condition.
SELECT $columns FROM $source WHERE $condition
