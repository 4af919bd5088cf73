-- An item that has more than one row, if there is one.
SELECT item, count(*) AS n FROM $item_info GROUP BY item HAVING count(*) > 1 ORDER BY item LIMIT 1
