-- Itemsets with their integer keys.
SELECT $key AS key, grp, items, n FROM $itemsets
