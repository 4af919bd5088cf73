-- The rows that meet a condition on `items` and `size`, which sees none of their other columns.
SELECT $columns FROM (SELECT $hidden, $items AS items, len($items) AS size FROM $source) AS candidates
WHERE $condition
