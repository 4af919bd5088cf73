-- P-values adjusted for the number of rules in their group. `place` counts the rules up to this table's.
SELECT _grp, "count", antecedent_count, consequent_count, p_value, least(1, $adjusted) AS p_adjusted
FROM (
  SELECT *, CAST(sum(rules) OVER (PARTITION BY _grp) AS BIGINT) AS tests,
         CAST(sum(rules) OVER (PARTITION BY _grp ORDER BY p_value ROWS UNBOUNDED PRECEDING) AS BIGINT) AS place
  FROM $tested
) AS placed
