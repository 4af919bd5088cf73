-- The group whose baskets hold the most frequent items, relative to its threshold.
SELECT grp FROM $items GROUP BY grp ORDER BY sum(n) / max(min_count) DESC, grp LIMIT 1
