-- Items with their facts, which are NULL for an item that item_info lacks.
SELECT items.item, $columns FROM $items LEFT JOIN $item_info ON item_info.item = items.item
