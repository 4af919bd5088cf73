-- The items with their counts in a part of the baskets.
SELECT items.r, items.grp, items.item, local.n
FROM $items JOIN (SELECT r, count(*) AS n FROM $lines GROUP BY r) AS local ON local.r = items.r
