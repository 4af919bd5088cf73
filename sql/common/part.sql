-- One of several parts of the rows, by a key. An equality would make DuckDB expect a single row, and so hash
-- this side of a later join.
SELECT * FROM $rows WHERE xor(hash($key) % $parts, $part) < 1
