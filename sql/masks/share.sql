-- One part of a level's itemsets. Their descendants are mined apart from the others'.
SELECT * FROM $level WHERE abs(hash(base, (prefix | bit)) % $parts) = $part
