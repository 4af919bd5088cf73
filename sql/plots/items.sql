-- The commonest of the items that occur in a result, and how many of those there are.
SELECT counts.item, labels.label, counts.n, count(*) OVER () AS present
FROM $counts
SEMI JOIN (SELECT DISTINCT item FROM $listed) AS used ON used.item = counts.item
LEFT JOIN $labels ON labels.item = counts.item
WHERE counts.grp = $grp
ORDER BY counts.n DESC, counts.item LIMIT $n
