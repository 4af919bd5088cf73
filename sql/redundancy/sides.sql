-- Each itemset that is a side of some rule, once.
SELECT grp, items, 0 AS n
FROM (SELECT _grp AS grp, antecedent AS items FROM $rules UNION SELECT _grp AS grp, consequent AS items FROM $rules) AS side
