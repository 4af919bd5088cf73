-- For each size, how many itemsets were counted and how many are frequent.
SELECT len($key) AS size, count(*) AS candidates,
       count(CASE WHEN counted.n >= groups.min_count THEN 1 END) AS frequent
FROM $counted JOIN $groups ON groups.grp = counted.grp
GROUP BY len($key)
ORDER BY size
