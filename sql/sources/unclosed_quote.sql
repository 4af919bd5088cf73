-- A line on which a cell opens a quote and nothing closes it.
SELECT line
FROM (SELECT line, unnest(regexp_extract_all(line || $separator, $cell, 1)) AS cell FROM $lines WHERE contains(line, $quote))
WHERE regexp_matches(cell, $opened)
LIMIT 1
