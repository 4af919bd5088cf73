-- Each itemset's immediate subsets, with the itemset's own count.
SELECT grp, items AS superset, n AS superset_n, list_filter(items, lambda x: x <> dropped) AS items
FROM (SELECT grp, items, n, unnest(items) AS dropped FROM $itemsets) AS member
