-- How many baskets and ranks there are.
SELECT total.n_baskets, ranked.n_ranks
FROM (SELECT CAST(coalesce(sum(n_baskets), 0) AS BIGINT) AS n_baskets FROM $groups) AS total
CROSS JOIN (SELECT coalesce(max(r), 0) + 1 AS n_ranks FROM $items) AS ranked
