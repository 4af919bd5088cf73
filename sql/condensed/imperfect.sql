-- The other extensions, on the prefix that now holds the perfect ones.
SELECT level.class, was, level.grp, r, item, heads.items AS stem, level.n, min_count, whole, bit
FROM $level JOIN $heads ON heads.class = level.class
WHERE level.n < whole
