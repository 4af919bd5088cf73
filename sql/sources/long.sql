-- The long layout already has a row per (basket, item).
SELECT $tid AS tid, $item AS item FROM $source
