-- The baskets of an itemset are those of its parent that also hold its last item.
SELECT nodes.node, held.block, $words
FROM $held
JOIN $nodes ON nodes.parent = held.node
JOIN $singles ON singles.block + singles.node = held.block + nodes.r
