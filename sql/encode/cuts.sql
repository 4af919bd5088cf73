-- Basket ids that cut a sample into equal parts.
SELECT min(tid) AS cut
FROM (SELECT tid, ntile($parts) OVER (ORDER BY tid) AS part FROM $sample) AS parted
WHERE part > 1 GROUP BY part ORDER BY part
