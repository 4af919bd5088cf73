-- Itemsets per size.
SELECT len(items) AS size, count(*) AS sets FROM $itemsets GROUP BY len(items)
