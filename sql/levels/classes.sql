-- Frequent itemsets with the count of their prefix and their group's threshold.
SELECT frequent.grp, 0 AS class, 0 AS perfect, frequent.prefix, frequent.n, parents.n AS whole, groups.min_count
FROM $frequent
JOIN $parents ON parents.id = frequent.prefix
JOIN $groups ON groups.grp = frequent.grp
