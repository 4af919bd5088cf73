-- Itemsets as ranks, with the rarest, the others and a one-word signature. A set with an unranked item drops out.
SELECT key, min(r) AS anchor, list(r) AS ranks, list_slice(list_sort(list(r)), 2, size) AS others,
       bit_or(CAST(1 AS BIGINT) << (r % 63)) AS signature, size
FROM (SELECT key, grp, len(items) AS size, unnest(items) AS item FROM $itemsets) AS member
JOIN $items USING (grp, item)
GROUP BY key, size
HAVING count(*) = size
