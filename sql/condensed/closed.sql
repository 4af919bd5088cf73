-- The closures of a level's live itemsets.
SELECT base, closure AS chosen, n FROM $level WHERE live
