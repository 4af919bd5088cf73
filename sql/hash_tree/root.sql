-- Every candidate starts in the root, which is node 0.
SELECT id, ranks, CAST(0 AS BIGINT) AS node, CAST([] AS BIGINT[]) AS above FROM $candidates
