-- What each item may do: stay on the side where it starts, or move to the other. Items that share a value
-- of `across` form a block, which is never split.
SELECT item, coalesce($stays, FALSE) AS stays, coalesce($moves, FALSE) AS moves,
       dense_rank() OVER (ORDER BY shared, CASE WHEN shared IS NULL THEN item END) AS block
FROM (
  SELECT item, named.label, described.shared
  FROM (SELECT DISTINCT item FROM (SELECT unnest(items) AS item FROM $itemsets) AS listed) AS present
  LEFT JOIN $labels AS named USING (item)
  LEFT JOIN $shared AS described USING (item)
) AS known
