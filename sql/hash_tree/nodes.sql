-- The hash tree as a table. A node's children are numbered node * fanout + hash.
SELECT DISTINCT node, TRUE AS is_leaf FROM $leaves
UNION ALL
SELECT DISTINCT node, FALSE AS is_leaf FROM (SELECT unnest(above) AS node FROM $leaves) AS path
