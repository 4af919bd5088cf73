-- The itemsets that are not in another table.
SELECT itemsets.* FROM $itemsets ANTI JOIN $listed ON listed.ranks = itemsets.ranks
