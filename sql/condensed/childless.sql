-- The itemsets that were extended, to no avail.
SELECT base, closure AS chosen, n FROM $level
ANTI JOIN $children ON children.base = level.base AND children.prefix = (level.prefix | level.bit)
WHERE live AND later <> 0
