-- Every rule between the consequents and the antecedents that come first in the result, short ones first.
WITH across AS (
  SELECT consequent FROM $ranked GROUP BY consequent ORDER BY len(consequent), min(_place) LIMIT $n
), down AS (
  SELECT antecedent FROM $ranked SEMI JOIN across USING (consequent)
  GROUP BY antecedent ORDER BY len(antecedent), min(_place) LIMIT $n
)
SELECT * FROM $source SEMI JOIN across USING (consequent) SEMI JOIN down USING (antecedent)
