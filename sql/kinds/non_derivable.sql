-- An empty cell that lacks an odd number of items makes an upper bound tight, and one that lacks
-- an even number a lower bound. The count is derivable when both are.
SELECT grp, items, n, cells
FROM (
    SELECT grp, items, n, cells,
           list_transform(list_filter(generate_series(1, len(cells)), lambda i: list_extract(cells, i) = 0),
                          lambda i: bit_count(CAST(i - 1 AS BIGINT)) % 2) AS parities
    FROM $sets
) AS bounded
WHERE len(list_distinct(parities)) < 2
