-- The first candidates when sides are restricted: the forced move alone, and each free move after it.
SELECT whole, n, size, CASE WHEN block = 0 THEN whole ELSE xor(whole, forced_code) END AS parent, code, width,
       size - width - CASE WHEN block = 0 THEN 0 ELSE forced_width END AS rest_size
FROM (
  SELECT whole, n, size, block, code, width,
         max(CASE WHEN block = 0 THEN code ELSE 0 END) OVER (PARTITION BY whole) AS forced_code,
         max(CASE WHEN block = 0 THEN width ELSE 0 END) OVER (PARTITION BY whole) AS forced_width,
         bool_and(moves) OVER (PARTITION BY whole) AS possible
  FROM $blocks
) AS block_of_whole
WHERE possible
