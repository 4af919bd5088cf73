-- The itemsets of the wanted sizes.
SELECT * FROM $itemsets WHERE len(items) BETWEEN $smallest AND $largest
