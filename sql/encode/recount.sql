-- Baskets per rank, for input in which a basket repeats an item.
SELECT codes.grp, codes.item, exact.n, codes.r, codes.bit, codes.listed_rank
FROM $codes
JOIN (
    SELECT r, count(*) AS n FROM (SELECT unnest(ranks) AS r FROM $packed) AS entry GROUP BY r
    UNION ALL
    SELECT r, by_bit.n
    FROM (
        SELECT grp, bit, CAST(sum(baskets) AS BIGINT) AS n
        FROM (
            SELECT grp, mask, baskets, unnest($every_bit) AS bit
            FROM (
                SELECT grp, (mask & unlisted) AS mask, count(*) AS baskets
                FROM $packed
                JOIN (SELECT grp, bit_or(bit) AS unlisted FROM $codes WHERE listed_rank IS NULL GROUP BY grp) AS masks
                USING (grp)
                GROUP BY grp, (mask & unlisted)
            ) AS merged
        ) AS spelled
        WHERE (mask & bit) <> 0 GROUP BY grp, bit
    ) AS by_bit
    JOIN $codes USING (grp, bit)
) AS exact ON exact.r = codes.r
