-- The rules that nothing beats, with all their columns.
SELECT *
FROM $rules
SEMI JOIN (
  SELECT antecedent AS _antecedent, consequent AS _consequent FROM $improving ANTI JOIN $beaten USING (antecedent, consequent)
) AS kept ON kept._antecedent = $antecedent AND kept._consequent = $consequent
