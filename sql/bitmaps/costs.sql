-- What counting the pairs of some classes involves, as if items were independent: the words of bitmaps to
-- intersect, or the pairs that occur. `depth` is how many of a class's commonest members are frequent together.
SELECT max(whole) AS longest, sum(entries) AS entries, sum(entries * entries / whole / 2) AS pairs,
       sum(members * (members - 1) / 2 * ceil(whole / 63)) AS words, max(depth) AS depth
FROM (
    SELECT max(whole) AS whole, CAST(count(*) AS DOUBLE) AS members, CAST(sum(n) AS DOUBLE) AS entries,
           count(*) FILTER (WHERE together >= ln(min_count / whole)) AS depth
    FROM (
        SELECT class, n, whole, min_count,
               sum(ln(n / whole)) OVER (PARTITION BY class ORDER BY n DESC ROWS UNBOUNDED PRECEDING) AS together
        FROM $members
    ) AS member
    GROUP BY class
) AS class
