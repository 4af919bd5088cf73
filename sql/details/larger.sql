-- The itemsets of two or more items.
SELECT * FROM $itemsets WHERE len(items) > 1
