-- Counts pairs by their place in a triangular array. The modulus shows the planner the key's range.
SELECT slot, CAST(sum(weight) AS BIGINT) AS n
FROM (
    SELECT (CAST(b - $first_rank AS BIGINT) * (b - $first_rank - 1) // 2 + (a - $first_rank)) % $slots AS slot,
           weight
    FROM $pairs
) AS placed
GROUP BY slot
HAVING sum(weight) >= $at_least
