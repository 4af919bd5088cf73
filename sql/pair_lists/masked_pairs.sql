-- Reads from the lanes the pairs of a listed member and a member that only the masks hold.
SELECT lanes.a, masked.id AS b, $lane AS n
FROM $lanes
JOIN $members AS head ON head.id = lanes.a
JOIN (
    SELECT id, class, CAST(bit_count(bit - 1) AS INT) - $lowest AS place FROM $members WHERE NOT listed
) AS masked ON masked.class = head.class
