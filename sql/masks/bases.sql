-- What the masks of a class stand for: its prefix and its members in the items' own order, each with its bit.
SELECT $offset + class AS base, any_value(grp) AS grp,
       list_sort(list_concat(
           list_transform(any_value(stem), lambda x: {'item': x, 'bit': CAST(0 AS BIGINT)}),
           list({'item': item, 'bit': bit})
       )) AS universe
FROM $members WHERE NOT listed GROUP BY class HAVING count(*) >= $least
