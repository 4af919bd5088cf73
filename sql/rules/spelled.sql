-- Rules with their sides as lists again, and their counts.
SELECT antecedent.grp, rule.whole, antecedent.items AS antecedent, consequent.items AS consequent, $labels,
       rule.n AS "count", antecedent.n AS antecedent_count, consequent.n AS consequent_count
FROM $rules AS rule
JOIN $subsets AS antecedent ON antecedent.key = rule.antecedent
JOIN $subsets AS consequent ON consequent.key = rule.consequent
