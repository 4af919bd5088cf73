-- A result's rows in their stable order.
SELECT $columns FROM $source ORDER BY $order
