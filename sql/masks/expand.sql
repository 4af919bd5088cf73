-- Each itemset with every subset of its perfect extensions. The even and the odd bits are spelled out
-- apart, which takes the square root of the work.
WITH half AS (
    SELECT half, CAST(coalesce(list_sum(list_filter(
        bits, lambda b: ((choice >> bit_count((half & (b - 1)))) & 1) = 1
    )), 0) AS BIGINT) AS extra
    FROM (
        SELECT half, bits, unnest(generate_series(0, (CAST(1 AS BIGINT) << len(bits)) - 1)) AS choice
        FROM (
            SELECT half, list_filter($every_bit, lambda b: (b & half) <> 0) AS bits
            FROM (
                SELECT DISTINCT half
                FROM (SELECT unnest([(perfect & $even), (perfect & (~$even))]) AS half FROM $nodes) AS cut
            ) AS seen
        ) AS spelled
    ) AS numbered
)
SELECT base, (chosen | even.extra | odd.extra) AS chosen, n
FROM $nodes
JOIN half AS even ON even.half = (nodes.perfect & $even)
JOIN half AS odd ON odd.half = (nodes.perfect & (~$even))
