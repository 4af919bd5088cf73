-- How many items each set has, beside one more column.
SELECT len(items) AS size, $beside FROM $sets
