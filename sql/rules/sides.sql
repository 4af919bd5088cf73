-- The keys of the two sides of each split.
SELECT whole, n, xor(parent, code) AS rest, xor(whole, xor(parent, code)) AS moved, rest_size FROM $splits
