-- The candidates with the number of baskets that hold them.
SELECT candidates.*, counts.n
FROM $candidates
JOIN (SELECT a, b, CAST(sum(weight) AS BIGINT) AS n FROM $entries GROUP BY a, b) AS counts
    ON counts.a = candidates.prefix AND counts.b = candidates.r
