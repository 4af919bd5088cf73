-- What counting the pairs of some classes involves, as if items were independent: the words of bitmaps to
-- intersect, or the pairs that occur. `depth` is how many of a class's commonest members are frequent together.
-- Bitmaps pay for every candidate and masks only for what occurs, so each further level widens the gap. Over
-- all levels it grows by about the factor by which a typical pair exceeds the threshold.
SELECT max(whole) AS longest, sum(entries) AS entries, sum(entries * entries / whole / 2) AS pairs,
       sum(members * (members - 1) / 2 * ceil(whole / 63)
           * greatest(1, pow(entries / members, 2) / whole / min_count)) AS words, max(depth) AS depth
FROM (
    SELECT max(whole) AS whole, CAST(count(*) AS DOUBLE) AS members, CAST(sum(n) AS DOUBLE) AS entries,
           max(min_count) AS min_count, count(*) FILTER (WHERE together >= ln(min_count / whole)) AS depth
    FROM (
        SELECT class, n, whole, min_count,
               sum(ln(n / whole)) OVER (PARTITION BY class ORDER BY n DESC ROWS UNBOUNDED PRECEDING) AS together
        FROM $members
    ) AS member
    GROUP BY class
) AS class
