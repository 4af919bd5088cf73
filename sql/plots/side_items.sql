-- The items of a column of itemsets, with repeats.
SELECT unnest($side) AS item FROM $source
