-- The rows of a level whose itemsets are of the wanted kind.
SELECT counted.* FROM $counted SEMI JOIN $kept ON kept.grp = counted.grp AND kept.items = counted.items
