-- The first candidates: each item in turn leaves its itemset for the other side of the rule.
SELECT whole, n, size, whole AS parent, code, 1 AS width, size - 1 AS rest_size FROM $members
