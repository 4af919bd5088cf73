-- The count of the item that follows the commonest few.
SELECT n FROM $items ORDER BY n DESC LIMIT 1 OFFSET $place
