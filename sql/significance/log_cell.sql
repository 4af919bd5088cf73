-- One cell's share of the table's log-probability. Comparing it with its expected count keeps the digits
-- that a difference of huge log-factorials would lose.
CASE WHEN $cell > 0 THEN $cell * ln(($cell * (w + x + y + z)) / ($across * $down)) + $remainder ELSE 0 END
