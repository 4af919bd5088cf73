-- What the plan for a level needs: the extent of the lists, the candidates, and from which member on the
-- pairs are dense enough for an array. A member's share of the pairs is estimated as if items were independent.
WITH extent AS (
    SELECT count(ranks) AS n_rows, CAST(coalesce(sum(len(ranks)), 0) AS BIGINT) AS entries,
           CAST(coalesce(sum(CAST(len(ranks) AS BIGINT) * (len(ranks) - 1)), 0) AS BIGINT) // 2 AS pairs
    FROM $rows
), member AS (
    SELECT id, n, min_count, listed, bit,
           count(*) OVER (PARTITION BY class ORDER BY id DESC) - 1 AS partners,
           max(id) OVER (PARTITION BY class, listed ORDER BY id DESC) - id AS span,
           CAST(n AS DOUBLE) * (sum(n) OVER (PARTITION BY class, listed ORDER BY id DESC) - n) AS weight
    FROM $members
), expected AS (
    SELECT id, n, span, partners, min_count, pairs * weight / greatest(sum(weight) OVER (), 1) AS expected
    FROM member CROSS JOIN extent WHERE listed
), split AS (
    SELECT coalesce(CASE WHEN sum(expected) < $worth_an_array * count(*) * max(span) OR count(*) <= max(span) + 1
                         THEN max(id) FILTER (WHERE expected < $worth_an_array * span) + 1 END, min(id)) AS dense_from
    FROM expected
)
SELECT max(n_rows) AS n_rows, max(entries) AS entries, max(pairs) AS pairs,
       CAST(sum(partners) AS BIGINT) AS candidates, min(min_count) AS min_count, max(n) AS commonest,
       min(id) AS first_id, max(id) AS last_id, max(span) AS widest, max(dense_from) AS dense_from,
       CAST(coalesce(sum(expected) FILTER (WHERE id < dense_from), 0) AS BIGINT) AS sparse_pairs,
       (SELECT coalesce(bit_or(bit), 0) FROM member WHERE NOT listed) AS masked_bits
FROM expected CROSS JOIN split CROSS JOIN extent
