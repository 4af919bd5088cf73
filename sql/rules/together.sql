-- Within an itemset, an item may only do what its whole block may.
SELECT whole, grp, n, size, item, code, block,
       bool_and(stays) OVER (PARTITION BY whole, block) AS stays,
       bool_and(moves) OVER (PARTITION BY whole, block) AS moves
FROM $placed
