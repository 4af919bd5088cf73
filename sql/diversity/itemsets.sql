-- The counts that rules reveal: of their whole itemsets, and of each item that is a side of its own.
SELECT DISTINCT _grp AS grp, list_sort(list_concat(antecedent, consequent)) AS items, "count" AS n FROM $rules
UNION ALL
SELECT DISTINCT _grp AS grp, antecedent AS items, antecedent_count AS n FROM $rules WHERE len(antecedent) = 1
UNION ALL
SELECT DISTINCT _grp AS grp, consequent AS items, consequent_count AS n FROM $rules WHERE len(consequent) = 1
