-- How many items each itemset has beyond a confident antecedent. Any of them can join the consequent.
SELECT spare, count(*) AS itemsets
FROM (
  SELECT max(prefix.size - len(prefix.items)) AS spare
  FROM $prefixes AS prefix
  JOIN $subsets AS antecedent USING (grp, items)
  WHERE prefix.n / antecedent.n >= $min_confidence
  GROUP BY prefix.whole
) AS itemset
GROUP BY spare
