-- The value of each frequent item in each basket. Repeated lines add up.
SELECT grp, tid, item, sum(value) AS value
FROM (
  SELECT groups.grp, lines.tid, lines.item, lines.value
  FROM $lines JOIN $groups ON $same_group
  WHERE lines.tid IS NOT NULL
) AS line
SEMI JOIN $items USING (grp, item)
GROUP BY grp, tid, item
