-- The baskets that hold a wanted item. No other can hold an itemset that does.
WITH wanted_item AS (SELECT grp, r, bit, listed FROM $items SEMI JOIN $wanted USING (item))
SELECT packed.* FROM $packed
JOIN (
    SELECT grp, bit_or(bit) AS bits, list(r) FILTER (WHERE bit = 0) AS others FROM wanted_item GROUP BY grp
) AS sought ON sought.grp = packed.grp
WHERE (packed.mask & bits) <> 0 OR len(list_filter(packed.ranks, lambda held: list_contains(others, held))) > 0
