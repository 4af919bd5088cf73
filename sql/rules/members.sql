-- A row per item of each itemset.
SELECT whole, grp, n, size, item, $code AS code
FROM (
  SELECT key AS whole, grp, n, CAST(len(items) AS INT) AS size, unnest(items) AS item FROM $wholes
) AS listed
