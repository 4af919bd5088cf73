-- A row for each bit that is set, and a row with no item for each basket that has none.
WITH word AS (
    SELECT tid, unnest(words) AS bits, unnest(range(len(words))) * $width AS start, $extras
    FROM $rows
    WHERE tid IS NOT NULL
),
mark AS (
    SELECT tid, start + unnest(list_filter(range($width), lambda b: ((bits >> b) & 1) = 1)) AS place, $extras
    FROM word
    WHERE bits <> 0
)
SELECT tid, item, $extras FROM mark JOIN $items USING (place)
UNION ALL
SELECT tid, NULL, $extras FROM $rows WHERE tid IS NULL OR list_max(words) = 0
