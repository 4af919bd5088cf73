-- The highest confidence among some splits.
SELECT max(split.n / antecedent.n) AS confidence
FROM $splits AS split
JOIN $subsets AS antecedent ON antecedent.key = split.rest
