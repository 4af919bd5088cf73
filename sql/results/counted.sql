-- Itemsets in the form in which they are mined.
SELECT _grp AS grp, items, "count" AS n FROM $itemsets
