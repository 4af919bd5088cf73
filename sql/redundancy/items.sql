-- The items of the sides, ranked by how few sides hold them.
SELECT grp, item, row_number() OVER (ORDER BY count(*), grp, item) AS r
FROM (SELECT grp, unnest(items) AS item FROM $sides) AS member
GROUP BY grp, item
