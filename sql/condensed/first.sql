-- The members of new classes with their closures: the members that all their baskets hold.
SELECT rest.base, rest.prefix, level.bit, CAST(sum(rest.weight) AS BIGINT) AS n, bit_and(rest.mask) AS closure,
       CAST(0 AS BIGINT) AS known, max(level.min_count) AS min_count, count(*) AS reach
FROM $rest JOIN $level ON level.base = rest.base
WHERE (rest.mask & level.bit) <> 0
GROUP BY rest.base, rest.prefix, level.bit
