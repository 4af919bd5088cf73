-- Each itemset with every subset of its perfect extensions.
SELECT base, (chosen | extra) AS chosen, n
FROM $nodes
JOIN (
    SELECT perfect, CAST(coalesce(list_sum(list_filter(
        bits, lambda b: ((choice >> bit_count((perfect & (b - 1)))) & 1) = 1
    )), 0) AS BIGINT) AS extra
    FROM (
        SELECT perfect, bits, unnest(generate_series(0, (CAST(1 AS BIGINT) << len(bits)) - 1)) AS choice
        FROM (
            SELECT perfect, list_filter($every_bit, lambda b: (b & perfect) <> 0) AS bits
            FROM (SELECT DISTINCT perfect FROM $nodes) AS seen
        ) AS spelled
    ) AS numbered
) AS subset USING (perfect)
