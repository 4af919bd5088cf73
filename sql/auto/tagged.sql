-- One method's itemsets, told apart from the other methods' of the same size.
SELECT $method AS method, grp, items, n, CAST(major AS BIGINT) AS major, CAST(minor AS BIGINT) AS minor FROM $itemsets
