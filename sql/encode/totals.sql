-- The size of the input: items, lines in baskets, lines with no basket, and whether any line has no item.
SELECT count(item) AS items, CAST(coalesce(sum(n), 0) AS BIGINT) AS lines, CAST(coalesce(sum(all_lines - n), 0) AS BIGINT) AS strays,
       count(*) > count(item) AS has_gaps
FROM $counts
