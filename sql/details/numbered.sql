-- Itemsets with a key each.
SELECT row_number() OVER () AS key, grp, items, n FROM $itemsets
