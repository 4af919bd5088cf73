-- All baskets as one group.
SELECT 0 AS grp, $n_baskets AS n_baskets
