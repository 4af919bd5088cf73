-- Itemsets with their items in place of ranks.
SELECT $columns, list_sort(list_transform(ranks, lambda x: list_extract(by_rank, x + 1))) AS items
FROM $itemsets CROSS JOIN $lookup
