-- Itemsets as sorted ranks. One with an item that has no rank is left out.
SELECT member.id, list_sort(list(ranked.r)) AS ranks, min(ranked.n) AS rarest_n
FROM (SELECT id, grp, len(items) AS size, unnest(items) AS item FROM $itemsets) AS member
JOIN $items AS ranked ON ranked.grp = member.grp AND ranked.item = member.item
GROUP BY member.id
HAVING count(*) = max(member.size)
