-- The lines whose item is in some rule. No other bears on a recommendation.
SELECT *
FROM $lines
SEMI JOIN (SELECT DISTINCT item FROM (SELECT unnest(list_concat(antecedent, consequent)) AS item FROM $rules) AS listed) AS mentioned
  USING (item)
