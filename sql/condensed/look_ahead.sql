-- MaxMiner's look-ahead. The first member that is frequent with all its later siblings takes them in,
-- and nothing that starts with one of those can be maximal.
WITH whole AS (
    SELECT base, prefix, min(bit) AS first_bit, min(n) AS whole_n
    FROM (
        SELECT level.base, level.prefix, level.bit, CAST(sum(rest.weight) AS BIGINT) AS n
        FROM $rest JOIN $level ON level.base = rest.base AND level.prefix = rest.prefix
        WHERE ((level.bit | level.later) & (~rest.mask)) = 0
        GROUP BY level.base, level.prefix, level.bit
        HAVING sum(rest.weight) >= max(level.min_count)
    ) AS frequent
    GROUP BY base, prefix
)
SELECT base, prefix, bit, CASE WHEN bit = first_bit THEN whole_n ELSE n END AS n, min_count,
       CASE WHEN bit = first_bit THEN (closure | later) ELSE closure END AS closure,
       CASE WHEN bit >= first_bit THEN 0 ELSE later END AS later, live AND bit <= first_bit AS live, reach
FROM $level JOIN whole USING (base, prefix)
