-- AprioriTid's table for the next level: for each itemset, which later siblings its baskets still hold.
-- Equal rows merge, so the table shrinks as an FP-tree does.
SELECT rest.base, (rest.prefix | level.bit) AS prefix, rest.prefix AS parent, (rest.mask & level.later) AS mask,
       CAST(sum(rest.weight) AS BIGINT) AS weight
FROM $rest
JOIN $level ON level.base = rest.base AND level.prefix = rest.prefix
WHERE level.later <> 0 AND (rest.mask & level.bit) <> 0 AND (rest.mask & level.later) <> 0
GROUP BY rest.base, (rest.prefix | level.bit), rest.prefix, (rest.mask & level.later)
