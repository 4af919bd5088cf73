-- A row per item.
SELECT item, min(label) AS label FROM $labels WHERE label IS NOT NULL GROUP BY item
