-- The members of some classes as nodes. A node is extended by its later siblings only if it `leads`.
SELECT CAST(id AS BIGINT) AS node, CAST(-1 - class AS BIGINT) AS class, CAST(NULL AS BIGINT) AS twin, id AS r,
       grp, item, stem, n, min_count, (listed OR $all_lead) AS leads
FROM $members
