-- Each distinct rule in each group of the new data.
SELECT row_number() OVER () AS whole, groups.grp, rule.*, list_sort(list_concat(antecedent, consequent)) AS items
FROM $rules AS rule CROSS JOIN $groups
