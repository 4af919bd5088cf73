-- The sizes that occur.
SELECT DISTINCT len(ranks) AS size FROM $itemsets
