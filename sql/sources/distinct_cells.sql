-- The different texts in each of some columns.
SELECT DISTINCT place, cell
FROM (SELECT unnest(range(len(cells))) AS place, unnest(cells) AS cell FROM (SELECT [$cells] AS cells FROM $source))
WHERE cell <> ''
