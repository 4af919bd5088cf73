-- The items of each itemset with their roles.
SELECT whole, grp, n, size, item, code, block, stays, moves FROM $members JOIN $roles USING (item)
