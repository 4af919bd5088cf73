-- The groups with the most baskets, among those that have a row in the result, and how many those are.
SELECT grp, n_baskets, count(*) OVER () AS present, $keys
FROM $groups SEMI JOIN $source ON source._grp = groups.grp
ORDER BY n_baskets DESC, grp LIMIT $n
