-- Counts the pairs of a listed member and a member that only the masks hold.
SELECT patterns.a, masked.id AS b, CAST(sum(patterns.n) AS BIGINT) AS n
FROM $patterns
JOIN $members AS head ON head.id = patterns.a
JOIN (
    SELECT id, class, bit, (62 - bit_count(bit - 1)) // 9 AS run FROM $members WHERE NOT listed
) AS masked ON masked.class = head.class AND masked.run = patterns.run
WHERE ((patterns.pattern << (54 - 9 * patterns.run)) & masked.bit) <> 0
GROUP BY patterns.a, masked.id
