-- Rules with their place in the order of choice.
SELECT $columns, row_number() OVER (ORDER BY $order) AS _place FROM $rules
