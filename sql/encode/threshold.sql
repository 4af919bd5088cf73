-- The least count that is frequent among `n_baskets`. The product is rounded, so its ceiling may be one
-- off; the division that defines support decides.
CAST(greatest(lowest, $min_count, ceil($share * n_baskets) + CASE
    WHEN (ceil($share * n_baskets) - 1) / greatest(n_baskets, 1) >= $share THEN -1
    WHEN ceil($share * n_baskets) / greatest(n_baskets, 1) >= $share THEN 0
    ELSE 1 END) AS BIGINT)
