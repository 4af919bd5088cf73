-- The rules that are more confident than each rule with one item less in the antecedent.
SELECT *
FROM $keyed
ANTI JOIN (
  SELECT longer.antecedent, longer.consequent
  FROM $keyed AS longer
  JOIN $steps AS step ON step.longer = longer.antecedent
  JOIN $keyed AS shorter ON shorter.antecedent = step.shorter AND shorter.consequent = longer.consequent
  WHERE shorter.confidence >= longer.confidence
) AS beaten USING (antecedent, consequent)
