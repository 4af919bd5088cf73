-- A small table that a join is to hash. DuckDB expects no more rows from an unnest than went into it, and so
-- would hash the millions on the other side. Packed and unpacked again, this one looks like a single row.
SELECT unnest(list(small), max_depth := 2) FROM $small
