-- The merged masks of the next level. `common` keeps the bits that all merged baskets had, earlier ones too.
SELECT rest.base, (rest.prefix | level.bit) AS prefix, rest.prefix AS parent, (rest.mask & level.later) AS mask,
       CAST(sum(rest.weight) AS BIGINT) AS weight, bit_and(rest.common) AS common, max(level.closure) AS known
FROM $rest
JOIN $level ON level.base = rest.base AND level.prefix = rest.prefix
WHERE level.live AND level.later <> 0 AND (rest.mask & level.bit) <> 0 AND (rest.mask & level.later) <> 0
GROUP BY rest.base, (rest.prefix | level.bit), rest.prefix, (rest.mask & level.later)
