-- The rows of one of several parts of the baskets. An equality would make DuckDB expect a single row, and so
-- hash this side of a later join.
SELECT * FROM $rows WHERE xor(hash(tid) % $parts, $part) < 1
