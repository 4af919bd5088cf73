-- The rows that meet a condition.
SELECT * FROM $source WHERE $condition
