-- Itemsets with their items' names, in the items' order. An item with no label stands for itself.
SELECT itemsets.*, named.labels
FROM $itemsets
JOIN (
  SELECT key, list_transform(list_sort(list(struct_pack(item := item, label := label))), lambda one: one.label) AS labels
  FROM (
    SELECT key, item, coalesce(labels.label, CAST(item AS TEXT)) AS label
    FROM (SELECT key, unnest(items) AS item FROM $itemsets) AS listed
    LEFT JOIN $labels USING (item)
  ) AS member
  GROUP BY key
) AS named USING (key)
