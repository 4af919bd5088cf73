-- The wanted itemsets whose counts are not at hand.
SELECT DISTINCT grp, items FROM $wanted ANTI JOIN $subsets USING (grp, items) WHERE len(items) > 0
