-- Itemsets with their items in place of ranks.
SELECT $columns, list_sort(list(decoded.item)) AS items
FROM (SELECT *, unnest(ranks) AS member FROM $itemsets) AS sets
JOIN (SELECT r AS member, item FROM $items) AS decoded USING (member)
GROUP BY $keys
