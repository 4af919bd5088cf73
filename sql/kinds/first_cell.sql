-- The first cell of an itemset's contingency table: the baskets that lack none of its items.
SELECT grp, items, n, [CAST(n AS BIGINT)] AS cells FROM $itemsets
