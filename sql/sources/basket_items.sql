-- The items on each line. Empty cells are padding.
SELECT tid, $item AS item FROM (SELECT tid, unnest($cells) AS cell FROM $lines) WHERE cell <> ''
