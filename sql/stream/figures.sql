-- A batch's baskets, and its lines that have an item.
SELECT count(DISTINCT tid) AS n_baskets, count(item) AS n_items FROM $lines
