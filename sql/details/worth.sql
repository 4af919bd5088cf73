-- The value of each itemset's own lines in the baskets that hold it: in all, and item by item.
SELECT key, sum(value) AS value, list(struct_pack(item := item, value := value)) AS parts
FROM (
  SELECT key, item, CAST(sum(line.value) AS DOUBLE) AS value
  FROM $holders
  JOIN (SELECT key, grp, unnest(items) AS item FROM $itemsets) AS member USING (key)
  JOIN $line_values AS line USING (grp, tid, item)
  GROUP BY key, item
) AS part
GROUP BY key
