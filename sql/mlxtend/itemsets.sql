-- A frame of itemsets, given as a row per item, as sorted lists.
SELECT 0 AS grp, list_sort(list(item)) AS items, min(n) AS n, place FROM $members GROUP BY place
