-- Joins siblings and intersects their bitmaps. That costs less than a lookup, so nothing is pruned first.
SELECT class, r, grp, item, list_append(stem, last) AS stem, n, min_count, TRUE AS leads, whole, $names
FROM (
    SELECT *, CAST($bits AS BIGINT) AS n
    FROM (
        SELECT head.node AS class, tail.r, head.grp, tail.item, head.stem, head.item AS last, head.min_count,
               head.n AS whole, $words
        FROM $level AS head JOIN $tails AS tail ON tail.class = head.class
        WHERE head.leads AND tail.r > head.r
    ) AS candidate
) AS counted
WHERE n >= min_count
