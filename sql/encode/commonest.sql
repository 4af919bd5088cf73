-- The commonest items.
SELECT item, n FROM $items ORDER BY n DESC, item LIMIT 10
