-- Each item as an itemset of its own.
SELECT grp, [item] AS items FROM $members
