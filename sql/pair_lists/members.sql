-- Routes the members of the new classes. A member keeps its bit if it had one; the commonest of the
-- others take the bits that their class leaves free, and the rest go into lists.
WITH class AS (
    SELECT class, list_filter($every_bit, lambda b: (b & taken) = 0) AS free, newcomers
    FROM (
        SELECT class, bit_or(bit) AS taken, count(*) FILTER (WHERE bit = 0) AS newcomers
        FROM $level GROUP BY class HAVING count(*) >= $least
    ) AS counted
), placed AS (
    SELECT level.*, free,
           row_number() OVER (PARTITION BY class ORDER BY r) - greatest(0, newcomers - len(free)) AS turn
    FROM $level JOIN class USING (class)
)
SELECT CAST(row_number() OVER (ORDER BY class, r) AS INT) AS id,
       class, was, grp, r, item, stem, n, min_count, whole, bit = 0 AS is_new,
       CASE WHEN bit <> 0 THEN bit WHEN turn > 0 THEN list_extract(free, turn) ELSE 0 END AS bit,
       bit = 0 AND turn <= 0 AS listed
FROM placed
