-- Itemsets as steps from a parent by one item.
SELECT id AS node, prefix AS parent, r FROM $itemsets
