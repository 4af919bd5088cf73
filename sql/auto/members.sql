-- A level's itemsets as members of their classes.
SELECT grp, class, 0 AS prefix, n, whole, min_count, 0 AS perfect FROM $level
