-- Each item or ancestor with all that stand above it.
SELECT item, list(above) AS above
FROM (
    SELECT DISTINCT item, above
    FROM (
        SELECT item, unnest(list_slice(path, list_position(path, item) + 1, len(path))) AS above
        FROM (
            SELECT path, unnest(path) AS item
            FROM (SELECT list_concat([CAST(leaf AS VARCHAR)], ancestors) AS path FROM $paths) AS whole
        ) AS steps
    ) AS pairs
    WHERE above <> item
) AS related
GROUP BY item
