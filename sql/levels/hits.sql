-- The baskets that hold each candidate.
SELECT id AS node, count(*) AS n FROM $hits GROUP BY id
