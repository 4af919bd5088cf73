-- The share of the sampled baskets that lie between the ids of the first lines. It is small for ordered input.
SELECT count(*) FILTER (WHERE tid BETWEEN lowest AND highest) / greatest(count(*), 1) AS spread
FROM $sample
CROSS JOIN (SELECT min(tid) AS lowest, max(tid) AS highest FROM (SELECT tid FROM $lines LIMIT 10000) AS head) AS bounds
