-- How many itemsets there are of each size.
SELECT len(items) AS size, count(*) AS itemsets FROM $itemsets GROUP BY len(items)
