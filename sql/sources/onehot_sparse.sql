-- A row for each stored cell, and a row with no item for each basket that has none.
SELECT tid, item, $extras FROM $rows LEFT JOIN $cells USING (position) LEFT JOIN $items USING (place)
