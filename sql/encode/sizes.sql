-- The baskets of each size, and how many ranks they hold in their lists and masks.
SELECT grp, size, count(*) AS baskets,
       coalesce(sum(len(ranks)), 0) + coalesce(sum(bit_count((mask & unlisted))), 0) AS held
FROM $packed
LEFT JOIN (SELECT grp, bit_or(bit) AS unlisted FROM $codes WHERE listed_rank IS NULL GROUP BY grp) AS masks
USING (grp)
GROUP BY grp, size
