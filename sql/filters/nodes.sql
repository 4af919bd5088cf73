-- What each item of the data stands for: itself if it is wanted, and its ancestors.
SELECT leaves.item AS leaf, CAST(leaves.item AS VARCHAR) AS item, false AS is_ancestor FROM $leaves WHERE $with_leaves
UNION
SELECT leaf, item, true AS is_ancestor
FROM (SELECT leaf, unnest(ancestors) AS item FROM $paths) AS above
SEMI JOIN $leaves ON leaves.item = above.leaf
WHERE $with_ancestors
