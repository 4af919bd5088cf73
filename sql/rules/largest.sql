-- The itemsets that can give the most rules.
SELECT key, grp, items, n FROM $wholes ORDER BY len(items) DESC, n DESC, key LIMIT $most
