-- The rows of some classes, numbered within each class, and a line for each member that a row holds.
WITH numbered AS (
    SELECT class, row_number() OVER (PARTITION BY class ORDER BY tid) - 1 AS t, mask, ranks FROM $rows
)
SELECT t, unnest(ranks) AS r FROM numbered
UNION ALL
SELECT t, masked.id AS r FROM numbered JOIN $masked ON masked.class = numbered.class
WHERE (numbered.mask & masked.bit) <> 0
