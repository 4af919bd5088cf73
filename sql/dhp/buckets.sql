-- Hashes the subsets of one item more that each basket holds, and counts each bucket.
WITH held AS (
    SELECT hits.t, sets.prefix, sets.r, sets.signature
    FROM $hits
    JOIN (SELECT id, prefix, r, hash(ranks) AS signature FROM $candidates) AS sets ON sets.id = hits.id
)
SELECT bucket, count(*) AS n
FROM (
    SELECT $bucket AS bucket
    FROM held AS a JOIN held AS b ON a.t = b.t AND a.prefix = b.prefix AND a.r < b.r
) AS hashed
GROUP BY bucket
HAVING count(*) >= $at_least
