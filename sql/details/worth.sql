-- The value of each itemset's own lines in the baskets that hold it: in all, and item by item.
-- `holders` is only needed for sets of two or more items.
SELECT key, sum(value) AS value, list(struct_pack(item := item, value := value)) AS parts
FROM (
  SELECT key, item, CAST(sum(line.value) AS DOUBLE) AS value
  FROM $holders
  JOIN (SELECT key, grp, unnest(items) AS item FROM $itemsets) AS member USING (key)
  JOIN $line_values AS line USING (grp, tid, item)
  GROUP BY key, item
  UNION ALL
  SELECT key, item, CAST(sum(line.value) AS DOUBLE) AS value
  FROM (SELECT key, grp, list_extract(items, 1) AS item FROM $itemsets WHERE len(items) = 1) AS single
  JOIN $line_values AS line USING (grp, item)
  GROUP BY key, item
) AS part
GROUP BY key
