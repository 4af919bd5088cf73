-- A generator is in fewer baskets than each of its immediate subsets, which are all generators.
SELECT subsets.grp, subsets.superset AS items, subsets.superset_n AS n
FROM $subsets
JOIN $previous ON previous.grp = subsets.grp AND previous.items = subsets.items
WHERE previous.n > subsets.superset_n
GROUP BY subsets.grp, subsets.superset, subsets.superset_n
HAVING count(*) = $size
