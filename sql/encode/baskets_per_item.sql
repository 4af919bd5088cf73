-- Baskets per item over all groups, frequent or not, for the items with the most lines.
SELECT item, count(*) AS n
FROM (
    SELECT DISTINCT $by, tid, item FROM $lines
    SEMI JOIN (
        SELECT item FROM $counts WHERE item IS NOT NULL GROUP BY item ORDER BY sum(n) DESC, item LIMIT $most
    ) AS likely USING (item)
    WHERE tid IS NOT NULL
) AS held
GROUP BY item ORDER BY n DESC, item LIMIT 10
