-- The vertical layout: a row per item of each basket.
SELECT t, unnest(ranks) AS r FROM $baskets
