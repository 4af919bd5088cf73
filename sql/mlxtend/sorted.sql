-- Itemsets in the order of mlxtend's apriori.
SELECT items, support FROM $itemsets ORDER BY len(items), items
