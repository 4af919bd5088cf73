-- An itemset is closed when no set of one more item is in as many baskets.
SELECT itemsets.* FROM $itemsets
ANTI JOIN $subsets
    ON subsets.grp = itemsets.grp AND subsets.items = itemsets.items AND subsets.superset_n = itemsets.n
