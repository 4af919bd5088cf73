-- The baskets as masks of the items that are in no list. Equal baskets merge into one weighted row.
SELECT grp AS base, CAST(0 AS BIGINT) AS prefix, (mask & bits) AS mask, count(*) AS weight
FROM $packed
JOIN (SELECT class AS grp, bit_or(bit) AS bits FROM $members WHERE NOT listed GROUP BY class) AS masked USING (grp)
WHERE (mask & bits) <> 0
GROUP BY grp, (mask & bits)
