-- Stands in where items have no labels, or no column for `across`.
SELECT item, CAST(NULL AS TEXT) AS label, CAST(NULL AS INT) AS shared
FROM (SELECT unnest(items) AS item FROM $itemsets WHERE FALSE) AS listed
