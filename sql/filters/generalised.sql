-- A line for each ancestor too. A line whose item is left out still keeps its basket in the count.
SELECT nodes.item, $columns
FROM $lines LEFT JOIN $nodes ON nodes.leaf = CASE WHEN lines.tid IS NOT NULL THEN lines.item END
