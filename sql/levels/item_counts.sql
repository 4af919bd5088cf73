-- The counts of single items.
SELECT CAST(r AS BIGINT) AS node, n FROM $items
