-- From masks to sorted lists of items.
SELECT grp, list_transform(list_filter(universe, lambda u: (u.bit & chosen) = u.bit), lambda u: u.item) AS items,
       n, $keys
FROM $nodes JOIN $bases USING (base)
