-- How many baskets hold each number of one itemset's items.
SELECT held, count(*) AS baskets
FROM (
  SELECT count(*) AS held
  FROM (SELECT tid, unnest(ranks) AS r FROM $horizontal) AS line
  SEMI JOIN (SELECT r FROM $items SEMI JOIN $members USING (grp, item)) AS wanted USING (r)
  GROUP BY tid
) AS basket
GROUP BY held
