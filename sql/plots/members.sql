-- All the items of a rule.
list_sort(list_concat(antecedent, consequent))
