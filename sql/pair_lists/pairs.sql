-- Counts the pairs that occur in the lists, for a range of first members. The modulus changes no key:
-- it shows the planner their range, so that the counters can be a plain array.
SELECT CAST($low + key // $span AS INT) AS a, CAST($low + key // $span + key % $span AS INT) AS b, n
FROM (
    SELECT abs((start + b) % $slots) AS key, count(*) AS n
    FROM (
        SELECT a, start, unnest(ranks) AS b
        FROM (
            SELECT a, (a - $low) * $stride - $low AS start, ranks
            FROM (SELECT unnest(ranks) AS a, ranks FROM $rows WHERE len(ranks) > 1) AS entry
            WHERE a BETWEEN $low AND $high AND $in_part
        ) AS chosen
    ) AS pair
    WHERE a < b AND $in_span
    GROUP BY abs((start + b) % $slots)
    HAVING count(*) >= $min_count
) AS counted
