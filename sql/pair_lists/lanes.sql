-- For each listed member, how often each mask bit comes with it. A few bits are spread over the lanes of one
-- integer, so that one addition counts them all.
SELECT a, [$sums] AS sums
FROM (
    SELECT unnest(ranks) AS a, $names
    FROM (SELECT ranks, $words FROM $rows WHERE ranks IS NOT NULL AND (mask & $masked_bits) <> 0) AS spread
) AS entry
GROUP BY a
