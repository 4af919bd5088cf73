-- Where a row is a basket and has no id, its number is one.
SELECT *, row_number() OVER () AS _sa_row FROM $source
