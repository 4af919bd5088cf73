-- How many (basket, candidate) entries AprioriTid's table stands for.
SELECT CAST(coalesce(sum(weight * len(ranks)), 0) AS BIGINT) AS n FROM $occurrences
