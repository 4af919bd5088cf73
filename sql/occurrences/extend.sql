-- AprioriTid's next table: a basket holds a candidate when it held both of its generators.
-- Baskets with none drop out, and equal rows merge.
SELECT t, prefix, ranks, CAST(sum(weight) AS BIGINT) AS weight
FROM (
    SELECT held.t, generator.id AS prefix, held.weight,
           list_filter(held.ranks, lambda b: list_contains(generator.partners, b)) AS ranks
    FROM (SELECT t, prefix, ranks, weight, unnest(ranks) AS r FROM $occurrences WHERE len(ranks) > 1) AS held
    JOIN (
        SELECT frequent.id, frequent.prefix, frequent.r, children.partners
        FROM $frequent
        JOIN (SELECT prefix, list(r) AS partners FROM $candidates GROUP BY prefix) AS children
            ON children.prefix = frequent.id
    ) AS generator ON generator.prefix = held.prefix AND generator.r = held.r
) AS extended
WHERE len(ranks) > 0
GROUP BY t, prefix, ranks
