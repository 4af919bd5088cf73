-- Chosen columns of the rows that meet a condition.
SELECT $columns FROM $source WHERE $condition
