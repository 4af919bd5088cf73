-- Spark needs no help to tell which side of a join is small.
SELECT * FROM $small
