-- Chosen columns of a relation.
SELECT $columns FROM $source
