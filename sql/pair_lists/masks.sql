-- The merged masks of the new classes. The few rows with a newcomer are taken out (-1) and put back
-- whole, which spares a join on the basket. The one-element unnest keeps the filter out of the join with the
-- classes, which can then be an array lookup.
SELECT $offset + class AS base, CAST(0 AS BIGINT) AS prefix, mask, CAST(sum(weight) AS BIGINT) AS weight
FROM (
    SELECT class, unnest([(mask & inherited)]) AS mask, 1 AS weight
    FROM (SELECT unnest(ranks) AS class, mask FROM $rows WHERE bit_count(mask) >= $least) AS entry
    JOIN $classes USING (class)
    UNION ALL SELECT class, common AS mask, -1 AS weight FROM $newcomers
    UNION ALL SELECT class, mask, 1 AS weight FROM $newcomers
) AS change
WHERE bit_count(mask) >= $least
GROUP BY class, mask
HAVING sum(weight) > 0
