-- The empty set of each group, which every basket holds.
SELECT groups.grp, list_slice([typed.item], 1, 0) AS items, groups.n_baskets AS n, [groups.n_baskets] AS cells
FROM $groups
JOIN (SELECT grp, min(item) AS item FROM $items GROUP BY grp) AS typed ON typed.grp = groups.grp
