-- The label of each item in a pair of lists.
SELECT DISTINCT item, list_extract(labels, list_position(items, item)) AS label
FROM (SELECT unnest($items) AS item, $items AS items, $labels AS labels FROM $saved) AS named
