-- Basket sizes.
SELECT count(*), count(*) FILTER (size = 0), coalesce(quantile_disc(size, 0.5), 0), coalesce(max(size), 0) FROM (SELECT count(item) AS size FROM $lines GROUP BY grp, tid)
