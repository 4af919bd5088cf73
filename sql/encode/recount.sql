-- Baskets per rank, for input in which a basket repeats an item.
SELECT codes.grp, codes.item, exact.n, codes.r, codes.bit, codes.listed_rank
FROM $codes
JOIN (
    SELECT r, count(*) AS n FROM (SELECT unnest(ranks) AS r FROM $packed) AS entry GROUP BY r
    UNION ALL
    SELECT r, CAST(sum(baskets) AS BIGINT) AS n
    FROM (
        SELECT grp, (mask & unlisted) AS mask, count(*) AS baskets
        FROM $packed
        JOIN (SELECT grp, bit_or(bit) AS unlisted FROM $codes WHERE listed_rank IS NULL GROUP BY grp) AS masks
        USING (grp)
        GROUP BY grp, (mask & unlisted)
    ) AS merged
    JOIN (SELECT grp, r, bit FROM $codes WHERE listed_rank IS NULL AND bit <> 0) AS masked USING (grp)
    WHERE (mask & bit) <> 0 GROUP BY r
) AS exact ON exact.r = codes.r
