-- Every rule between the consequents and the antecedents that come first in the result, short ones first.
WITH placed AS (
  SELECT * FROM $ranked
), across AS (
  SELECT consequent FROM placed GROUP BY consequent ORDER BY len(consequent), min(_place) LIMIT $n
), down AS (
  SELECT antecedent FROM placed SEMI JOIN across USING (consequent)
  GROUP BY antecedent ORDER BY len(antecedent), min(_place) LIMIT $n
)
SELECT * FROM $source SEMI JOIN across USING (consequent) SEMI JOIN down USING (antecedent)
