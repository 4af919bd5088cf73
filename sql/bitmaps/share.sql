-- The level, with only one part of its itemsets leading. Their descendants are mined apart from the others'.
-- The threads split a part by the hash of `node` alone, so this one must differ.
SELECT node, class, r, grp, item, stem, n, min_count, (leads AND abs(hash(node, r) % $parts) = $part) AS leads, $names
FROM $level
