-- The itemsets that passed.
SELECT itemsets.* FROM $itemsets SEMI JOIN $passed ON passed.id = itemsets.id
