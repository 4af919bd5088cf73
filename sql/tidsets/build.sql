-- For each item and block of baskets, a bit per basket that holds the item.
-- `block` is a multiple of the number of ranks, so that block + r is one key.
SELECT CAST(r AS BIGINT) AS node, block, $words
FROM (
    SELECT r, (t // $block_size) * $n_ranks AS block, (t % $block_size) // 63 AS word,
           (CAST(1 AS BIGINT) << CAST(t % 63 AS INT)) AS flag
    FROM $lines
    SEMI JOIN $wanted USING (r)
) AS placed
GROUP BY r, block
