-- The rules that reach a threshold, in mlxtend's order: by itemset, the longest antecedents first.
SELECT $columns FROM $rules WHERE $metric >= $threshold ORDER BY place, size DESC, antecedent
