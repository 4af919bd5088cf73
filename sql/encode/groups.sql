-- Each group with its threshold.
SELECT grp, count(DISTINCT tid) AS n_baskets, greatest($min_count, CAST(ceil(count(DISTINCT tid) * $min_support - 1e-9) AS BIGINT)) AS min_count, $by FROM $lines GROUP BY ALL
