-- A taxonomy's rows, each as an item and the list of its ancestors, lowest first.
SELECT DISTINCT $key AS leaf, list_filter([$ancestors], lambda node: node IS NOT NULL) AS ancestors FROM $taxonomy
