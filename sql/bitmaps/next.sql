-- Join siblings and intersect their bitmaps.
SELECT a.grp, a.id AS prefix, row_number() OVER () AS id, b.r, b.item, list_sort(list_append(a.items, b.item)) AS items, bit_count(a.tids & b.tids) AS n, a.min_count, a.tids & b.tids AS tids
FROM $level AS a JOIN $level AS b ON a.prefix = b.prefix AND a.r < b.r WHERE bit_count(a.tids & b.tids) >= a.min_count
