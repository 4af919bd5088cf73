-- The baskets that have an item for each of the names.
SELECT $by, tid
FROM (
  SELECT line.grp, tid
  FROM (SELECT grp, tid, unnest(ranks) AS r FROM $horizontal) AS line
  JOIN $chosen USING (r)
  GROUP BY line.grp, tid
  HAVING count(DISTINCT name) = (SELECT count(DISTINCT name) FROM $chosen)
) AS holding
JOIN $groups USING (grp)
ORDER BY grp, tid
