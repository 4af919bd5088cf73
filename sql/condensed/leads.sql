-- The columns of a level that the next one needs.
SELECT base, prefix, bit, n, min_count, closure, later, live FROM $level
