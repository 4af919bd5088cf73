-- The level at its groups' new thresholds.
SELECT base, prefix, bit, n, greatest(min_count, coalesce(bar, 0)) AS min_count, perfect,
       (later & bit_or(bit) OVER (PARTITION BY base, prefix)) AS later, whole, reach
FROM $level JOIN $bases USING (base) LEFT JOIN $bars USING (grp)
WHERE n >= coalesce(bar, 0)
