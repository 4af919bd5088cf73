-- The nodes that have a later sibling, and so need a bitmap of their own.
SELECT node, class AS parent, r FROM $level SEMI JOIN $candidates ON candidates.parent = level.node
