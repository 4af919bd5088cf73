-- Per antecedent and group of baskets, its offers in order. Each is one integer: its place, then a code
-- that is the item's rank in the baskets, or a number past all ranks if no basket has the item.
SELECT row_number() OVER () AS key, grp, _grp, antecedent AS items,
       list_sort(list((place << 32) | code)) AS offers
FROM (
  SELECT pairs.grp, offers._grp, antecedent, place,
         coalesce(items.r, 2147483647 - dense_rank() OVER (ORDER BY offers.item)) AS code
  FROM $offers
  JOIN (
    SELECT mined.grp AS _grp, scored.grp FROM $mined JOIN $scored ON $same_group
  ) AS pairs USING (_grp)
  LEFT JOIN $items ON items.grp = pairs.grp AND items.item = offers.item
) AS coded
GROUP BY grp, _grp, antecedent
