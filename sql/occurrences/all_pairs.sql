-- AprioriTid's second table when every pair is a candidate: each item with the items after it.
SELECT t, CAST(a AS BIGINT) AS prefix, later AS ranks, CAST(sum(weight) AS BIGINT) AS weight
FROM (
    SELECT t, a, list_filter(ranks, lambda b: b > a) AS later, weight
    FROM (SELECT t, ranks, weight, unnest(ranks) AS a FROM $occurrences) AS held
) AS extended
WHERE len(later) > 0
GROUP BY t, a, later
