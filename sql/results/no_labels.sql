-- An empty table of labels for these items.
SELECT item, CAST(NULL AS VARCHAR) AS label FROM $items WHERE FALSE
