-- The splits that leave something behind, and move no more than is allowed.
SELECT * FROM $moves WHERE rest_size > 0 AND size - rest_size <= $most_moved
