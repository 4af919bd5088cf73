-- Each basket that is long enough starts at the root, with the hashes of all its items.
SELECT t, ranks, CAST(0 AS BIGINT) AS node, FALSE AS is_leaf,
       list_transform(ranks, lambda x: x % $fanout + 1) AS hashes
FROM $baskets
WHERE len(ranks) >= $size
