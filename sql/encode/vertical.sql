-- The vertical layout: a row per frequent item of each basket.
SELECT grp, tid, r
FROM (SELECT grp, tid, unnest(ranks) AS r FROM $horizontal) AS line
SEMI JOIN $items USING (r)
