-- Tid bitmaps of single items.
SELECT grp, CAST(-1 - grp AS BIGINT) AS prefix, CAST(r AS BIGINT) AS id, r, item, [item] AS items, n, min_count, tids FROM $items JOIN (
SELECT r, bitstring_agg(t, 1, $last) AS tids FROM (SELECT dense_rank() OVER (ORDER BY tid) AS t, r FROM $vertical) GROUP BY r) USING (r)
