-- The rules whose antecedent is in the basket.
SELECT * FROM $rules WHERE list_has_all($basket, list_transform(antecedent, lambda member: CAST(member AS TEXT)))
