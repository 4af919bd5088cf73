-- The splits whose remaining items, as the antecedent, give enough confidence.
SELECT split.*
FROM $splits AS split
JOIN $subsets AS antecedent ON antecedent.key = xor(split.parent, split.code)
WHERE split.n / antecedent.n >= $min_confidence
