-- Every pair of items in each basket.
SELECT a, b, 1 AS weight
FROM (SELECT a, unnest(ranks) AS b FROM (SELECT ranks, unnest(ranks) AS a FROM $baskets) AS one) AS two
WHERE a < b
