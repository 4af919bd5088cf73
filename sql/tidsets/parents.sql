-- The itemsets that a candidate extends.
SELECT itemsets.* FROM $itemsets SEMI JOIN $candidates ON candidates.prefix = itemsets.id
