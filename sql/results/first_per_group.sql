-- The first rows of each group in an order.
SELECT * FROM $source QUALIFY row_number() OVER (PARTITION BY _grp ORDER BY $order) <= $n
