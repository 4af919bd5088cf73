-- How many itemsets share a key with another. Lookups by key are exact when none does.
SELECT count(*) - count(DISTINCT key) AS collisions FROM $subsets
