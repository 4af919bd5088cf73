-- One level's frequent itemsets.
SELECT grp, items, n AS "count" FROM $itemsets WHERE len(items) = $size
