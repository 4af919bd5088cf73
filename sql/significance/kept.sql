-- The rules that pass the test, with their p-values.
SELECT $columns, tested.p_value, tested.p_adjusted
FROM $rules JOIN $tested USING (_grp, "count", antecedent_count, consequent_count)
WHERE tested.p_adjusted <= $alpha
