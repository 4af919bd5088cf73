-- Itemsets with their public columns.
SELECT $by, found.items, $details, CAST(len(found.items) AS INT) AS size, found.n AS "count",
       found.n / groups.n_baskets AS support, found.grp AS _grp
FROM $found JOIN $groups ON groups.grp = found.grp
