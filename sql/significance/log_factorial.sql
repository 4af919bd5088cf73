-- ln(k!) less its large part, k ln(k) - k: from a table for small k, else by Stirling's series.
CASE WHEN $k < 16 THEN list_extract($small, CAST($k AS INT) + 1)
     ELSE ln(2 * pi() * $k) / 2 + (1 - (1 - (2 - 1.5 / ($k * $k)) / (7 * $k * $k)) / (30 * $k * $k)) / (12 * $k) END
