-- Apriori's join, on rules: two splits that differ in their last move give the split that makes both.
SELECT one.whole, one.n, one.size, xor(one.parent, one.code) AS parent, other.code, other.width,
       one.rest_size - other.width AS rest_size
FROM $splits AS one
JOIN $splits AS other ON one.whole = other.whole AND one.parent = other.parent AND one.code < other.code
