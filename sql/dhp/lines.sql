-- How many items are left in all baskets.
SELECT CAST(coalesce(sum(len(ranks)), 0) AS BIGINT) AS n FROM $baskets
