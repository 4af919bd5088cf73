-- The itemsets that can be split into two sides within the size limits.
SELECT grp, items, n FROM $itemsets WHERE len(items) BETWEEN 2 AND $largest
