-- The itemsets in a range of sizes.
SELECT * FROM $itemsets WHERE len(ranks) BETWEEN $smallest AND $largest
