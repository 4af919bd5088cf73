-- Stand-ins for subsets of unknown support, where only the support of the whole rule is asked for.
SELECT grp, items, $n_baskets AS n FROM $missing
