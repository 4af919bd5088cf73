-- From masks to sorted lists of items. The sign bit is set, to stand for the items of the prefix.
SELECT grp, list_transform(
           list_filter(spots, lambda spot: ((signed >> (spot & 63)) & 1) = 1),
           lambda spot: list_extract(universe, (spot >> 6))
       ) AS items, n, $keys
FROM (SELECT *, (chosen | (-9223372036854775807 - 1)) AS signed FROM $nodes) AS nodes JOIN $bases ON $same_base
