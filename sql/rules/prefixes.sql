-- The rarest item of each itemset, its two rarest, and so on: likely antecedents of confident rules.
SELECT whole, grp, n, size, list_sort(list_transform(list_slice(ranked, 1, length), lambda one: one.item)) AS items
FROM (
  SELECT whole, grp, n, size, ranked, unnest(generate_series(1, size - 1)) AS length
  FROM (
    SELECT member.whole, member.grp, member.n, member.size,
           list_sort(list(struct_pack(n := single.n, item := member.item))) AS ranked
    FROM $members AS member
    JOIN $subsets AS single ON single.key = member.code
    GROUP BY member.whole, member.grp, member.n, member.size
  ) AS by_rarity
) AS cut
