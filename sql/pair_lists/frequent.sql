-- The frequent pairs of members. Each first member heads a new class, whose prefix ends with it.
SELECT pairs.a AS class, pairs.b AS was, head.grp, tail.r, tail.item, list_append(head.stem, head.item) AS stem,
       pairs.n, head.min_count, head.n AS whole, tail.bit
FROM $pairs
JOIN $members AS head ON head.id = pairs.a
JOIN $members AS tail ON tail.id = pairs.b
WHERE pairs.n >= head.min_count
