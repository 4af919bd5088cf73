-- A few cells, to see how they write their lists.
SELECT items FROM $source WHERE items <> '' LIMIT 100
