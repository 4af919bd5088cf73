-- The different texts in one-hot columns, whether each means present (NULL if it means neither), and
-- a column that holds it.
SELECT cell,
       CASE WHEN cell IN ($missing) OR lower(trim(cell)) IN ('false', 'f', 'no', 'n', '?', '-', '', 'nan') THEN FALSE
            WHEN lower(trim(cell)) IN ('true', 't', 'yes', 'y', 'x') THEN TRUE
            ELSE TRY_CAST(replace(cell, ',', '.') AS DOUBLE) > 0 END AS is_present,
       min(place) AS place
FROM (SELECT unnest(range(len(cells))) AS place, unnest(cells) AS cell FROM (SELECT [$cells] AS cells FROM $source))
WHERE cell IS NOT NULL
GROUP BY cell
ORDER BY place, cell
