-- The itemsets of the lattice whose upper bound reaches the threshold.
SELECT grp, items FROM $lattice WHERE n + missed >= $min_count
