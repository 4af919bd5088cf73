-- Each item once.
SELECT DISTINCT item FROM $source WHERE item IS NOT NULL
