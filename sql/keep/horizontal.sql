-- The horizontal layout: a row per basket.
SELECT $by, tid, list_sort(list_distinct(list(item))) AS items FROM $lines WHERE tid IS NOT NULL GROUP BY $keys, tid
