-- No more rows than it takes to know that there are too many.
SELECT * FROM $source LIMIT $most
