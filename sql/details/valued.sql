-- Itemsets with their value. Lines with no value add nothing.
SELECT itemsets.*, coalesce(worth.value, 0) AS value FROM $itemsets LEFT JOIN $worth USING (key)
