-- Each row with a number of its own.
SELECT row_number() OVER () AS id, $columns FROM $rows
