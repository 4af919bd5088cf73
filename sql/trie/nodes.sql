-- The prefix trie as a table: each node with its parent and the item on the edge between them.
SELECT child.node, above.node AS parent, list_max(child.ranks) AS r, len(child.ranks) AS depth,
       child.ranks, child.is_candidate, child.has_children
FROM $prefixes AS child
LEFT JOIN (SELECT node, ranks FROM $prefixes WHERE has_children) AS above
    ON above.ranks = list_slice(child.ranks, 1, len(child.ranks) - 1)
