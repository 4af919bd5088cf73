-- An overfull leaf becomes an inner node: its candidates move down by the hash of their item at this depth.
SELECT id, ranks,
       CASE WHEN splits THEN node * $fanout + list_extract(ranks, $depth) % $fanout + 1 ELSE node END AS node,
       CASE WHEN splits THEN list_append(above, node) ELSE above END AS above
FROM (SELECT id, ranks, node, above, count(*) OVER (PARTITION BY node) > $leaf_size AS splits FROM $leaves) AS leaf
