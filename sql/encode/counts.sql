-- Baskets per item.
SELECT grp, item, count(*) AS n FROM $lines WHERE item IS NOT NULL GROUP BY grp, item
