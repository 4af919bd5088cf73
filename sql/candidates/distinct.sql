-- Each itemset once, with a number.
SELECT row_number() OVER () AS id, grp, items FROM (SELECT DISTINCT grp, items FROM $itemsets) AS listed
