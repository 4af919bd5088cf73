-- An itemset is maximal when no set of one more item is frequent.
SELECT itemsets.* FROM $itemsets
ANTI JOIN $subsets ON subsets.grp = itemsets.grp AND subsets.items = itemsets.items
