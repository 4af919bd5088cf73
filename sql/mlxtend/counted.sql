-- Rules as keys, with their counts, and the place of their itemset in the caller's frame.
SELECT antecedent.grp, rule.antecedent, rule.consequent, wholes.place, len(antecedent.items) AS size,
       rule.n AS "count", antecedent.n AS antecedent_count, consequent.n AS consequent_count
FROM $rules AS rule
JOIN (SELECT key, place FROM $subsets JOIN $itemsets USING (items)) AS wholes ON wholes.key = rule.whole
JOIN $subsets AS antecedent ON antecedent.key = rule.antecedent
JOIN $subsets AS consequent ON consequent.key = rule.consequent
