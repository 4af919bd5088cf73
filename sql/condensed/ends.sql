-- The live itemsets that have no sibling to be extended by.
SELECT base, closure AS chosen, n FROM $level WHERE live AND later = 0
