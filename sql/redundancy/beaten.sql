-- The rules that one with a still shorter antecedent matches, across a gap of absent or weaker rules.
SELECT longer.antecedent, longer.consequent
FROM (
  SELECT antecedent, consequent, confidence, size, signature, ranks, unnest(ranks) AS r
  FROM $rules JOIN $sets ON sets.key = rules.antecedent
  WHERE size > 2
) AS longer
JOIN (
  SELECT consequent, confidence, size, signature, ranks, anchor
  FROM $rules JOIN $sets ON sets.key = rules.antecedent
) AS shorter ON shorter.consequent = longer.consequent AND shorter.anchor = longer.r
WHERE CASE WHEN (longer.signature & shorter.signature) <> shorter.signature THEN FALSE
           WHEN shorter.size < longer.size - 1 AND shorter.confidence >= longer.confidence
           THEN $has_all END
