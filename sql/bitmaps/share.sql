-- The level, with only one part of its itemsets leading. Their descendants are mined apart from the others'.
SELECT node, class, r, grp, item, stem, n, min_count, (leads AND abs(hash(node) % $parts) = $part) AS leads, $names
FROM $level
