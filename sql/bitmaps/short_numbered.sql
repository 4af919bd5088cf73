-- A level with a number for each itemset.
SELECT row_number() OVER () AS node, * FROM $level
