-- At an inner node a basket follows each hash that it has left. Only the first item with a hash is
-- taken, so that it reaches no node twice. At a leaf it waits.
SELECT step.t, step.ranks, tree.node, tree.is_leaf,
       list_slice(step.hashes, coalesce(list_position(step.hashes, step.branch), 0) + 1, len(step.hashes)) AS hashes
FROM (
    SELECT t, ranks, node, is_leaf, hashes,
           unnest(CASE WHEN is_leaf THEN [0]
                       ELSE list_distinct(list_slice(hashes, 1, len(hashes) - $still_needed)) END) AS branch
    FROM $reached
) AS step
JOIN $tree ON tree.node = CASE WHEN step.is_leaf THEN step.node ELSE step.node * $fanout + step.branch END
