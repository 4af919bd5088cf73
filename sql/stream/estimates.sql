-- The itemsets that may be frequent, with bounds on their counts.
SELECT items, CAST(len(items) AS INT) AS size, n AS lower, n + missed AS upper
FROM $lattice
WHERE n + missed >= $min_count AND len(items) BETWEEN $smallest AND $largest
ORDER BY n DESC, items
