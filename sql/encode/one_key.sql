-- Without `by`, all baskets are group 0.
SELECT 0 AS grp
