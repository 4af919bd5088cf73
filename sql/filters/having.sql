-- The itemsets whose items together meet `having`. The user's columns may have any names but these.
SELECT _sa_grp AS grp, _sa_items AS items, _sa_n AS n
FROM (SELECT grp AS _sa_grp, items AS _sa_items, n AS _sa_n, unnest(items) AS _sa_item FROM $itemsets) AS members
JOIN $facts ON facts.item = members._sa_item
GROUP BY _sa_grp, _sa_items, _sa_n
HAVING $condition
