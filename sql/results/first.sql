-- The first rows in an order.
SELECT $columns FROM $source ORDER BY $order LIMIT $n
