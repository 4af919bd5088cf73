-- The rare members that may be in a frequent pair. As in DHP, partners are hashed into buckets, here 63 for
-- each member, and a pair's count is at most its bucket's. A member's own bucket counts only in a row that
-- has something else in it: with one clash the parities show where that is, and with more it may be anywhere.
WITH marked AS (
    SELECT ranks, marks,
           CASE WHEN len(ranks) - bit_count(marks) > 1 THEN marks ELSE xor(marks, odd) END AS clashes
    FROM (
        SELECT ranks, list_bit_or(each_mark) AS marks, list_bit_xor(each_mark) AS odd
        FROM (
            SELECT ranks, list_transform(ranks, lambda r: (CAST(1 AS BIGINT) << (r % 63))) AS each_mark
            FROM $rows WHERE len(ranks) > 1
        ) AS spelled
    ) AS folded
), buckets AS (
    SELECT a, [$sums] AS sums, count(*) AS n, sum(((clashes >> (a % 63)) & 1)) AS own
    FROM (SELECT unnest(ranks) AS a, clashes, $names FROM (SELECT ranks, clashes, $words FROM marked) AS spread) AS entry
    WHERE a BETWEEN $low AND $high
    GROUP BY a
)
SELECT a, max(n) AS n FROM (SELECT *, unnest(range(63)) AS place FROM buckets) AS bucket
WHERE CASE WHEN place = a % 63 THEN own ELSE $lane END >= $min_count
GROUP BY a
