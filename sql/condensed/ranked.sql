-- The candidates as baskets of ranks, numbered so that similar ones share a block of bitmaps.
SELECT id, ranks, row_number() OVER (ORDER BY ranks) - 1 AS t
FROM (
    SELECT id, list_sort(list(r)) AS ranks
    FROM (SELECT id, grp, realm, unnest(items) AS item FROM $numbered) AS entry
    JOIN $codes USING (grp, realm, item)
    GROUP BY id
) AS listed
