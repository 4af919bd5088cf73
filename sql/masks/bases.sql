-- What the masks of a class stand for: its prefix and its members, in the items' own order. A spot is
-- 64 times an item's place in that list, plus the number of its bit, or 63 for an item of the prefix.
SELECT base, grp, list_transform(entries, lambda e: e.item) AS universe,
       list_transform(generate_series(1, len(entries)), lambda place: 64 * place + list_extract(entries, place).shift) AS spots
FROM (
    SELECT $offset + class AS base, any_value(grp) AS grp,
           list_sort(list_concat(
               list_transform(any_value(stem), lambda x: {'item': x, 'shift': 63}),
               list({'item': item, 'shift': CAST(bit_count(bit - 1) AS INT)})
           )) AS entries
    FROM $members WHERE NOT listed GROUP BY class HAVING count(*) >= $least
) AS class
