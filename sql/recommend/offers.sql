-- Each item of each consequent, with its place among all: by confidence, then lift, then the item.
SELECT row_number() OVER (
         ORDER BY confidence DESC NULLS LAST, lift DESC NULLS LAST, item, len(antecedent), antecedent, _grp
       ) AS place, *
FROM (
  SELECT _grp, $columns, unnest(consequent) AS item, confidence, lift FROM $rules WHERE "count" > 0
) AS offer
QUALIFY row_number() OVER (PARTITION BY _grp, antecedent, item ORDER BY confidence DESC, lift DESC) = 1
