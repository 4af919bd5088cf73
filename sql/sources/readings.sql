-- How well each way of reading fits each column's texts.
SELECT place, count(*) AS n, min(cell) AS example,
       bool_or(regexp_full_match(cell, '0\d+|\d{19,}')) AS is_code,
       bool_or(contains(cell, ':')) AS has_times,
       $figures
FROM (SELECT place, cell, $attempts FROM $cells)
GROUP BY place
