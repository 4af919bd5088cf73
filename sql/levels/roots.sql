-- The empty set of each group, which every basket holds.
SELECT CAST(-1 - grp AS BIGINT) AS id, n_baskets AS n FROM $groups
