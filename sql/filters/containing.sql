-- The itemsets that hold a wanted item.
SELECT * FROM $itemsets WHERE list_has_any(items, (SELECT list(item) FROM $wanted))
