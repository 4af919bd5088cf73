-- The items that have one of these labels, as text.
SELECT CAST(item AS TEXT) AS item FROM $labels WHERE list_contains($names, label)
