-- A stretch of a result's rows in their stable order, each with the size of its group.
SELECT $columns, groups._n_baskets
FROM (SELECT * FROM $source ORDER BY $order LIMIT $n OFFSET $skip) AS source
JOIN (SELECT grp AS _grp, n_baskets AS _n_baskets FROM $groups) AS groups USING (_grp)
ORDER BY $order
