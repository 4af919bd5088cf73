-- The itemsets of one size.
SELECT * FROM $itemsets WHERE len(items) = $size
