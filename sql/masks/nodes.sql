-- A level's itemsets as masks.
SELECT base, (prefix | bit) AS chosen, perfect, n FROM $level
