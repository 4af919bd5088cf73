-- The candidates of level 1. A group's empty set is their prefix.
SELECT CAST(items.r AS BIGINT) AS id, CAST(-1 - items.grp AS BIGINT) AS prefix, items.r, items.grp,
       [items.r] AS ranks
FROM $items JOIN $groups ON groups.grp = items.grp
WHERE items.n >= groups.min_count
