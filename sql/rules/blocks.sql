-- The parts of each itemset that move as one. Block 0 holds all that cannot stay.
SELECT whole, grp, n, size, block, bit_xor(code) AS code, CAST(count(*) AS INT) AS width,
       bool_and(moves) AS moves, list_sort(list(item)) AS items
FROM (
  SELECT whole, grp, n, size, item, code, moves, CASE WHEN stays THEN block ELSE 0 END AS block
  FROM $placed
  WHERE moves OR NOT stays
) AS mobile
GROUP BY whole, grp, n, size, block
