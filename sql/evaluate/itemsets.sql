-- The three itemsets of each rule.
SELECT grp, unnest([antecedent, consequent, items]) AS items FROM $rules
