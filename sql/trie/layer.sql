-- The nodes of one depth that have children, or those that have none.
SELECT node, parent, r FROM $trie WHERE depth = $depth AND has_children = $has_children
