-- Every pair of items that share a basket.
SELECT one.r AS a, other.r AS b, 1 AS weight
FROM $lines AS one JOIN $lines AS other ON one.t = other.t AND one.r < other.r
