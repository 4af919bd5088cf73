-- AprioriTid's first table is the baskets themselves. A row says that `weight` baskets hold the itemsets
-- made of `prefix` and any one of `ranks`.
SELECT $owner AS t, CAST(-1 - grp AS BIGINT) AS prefix, ranks, count(*) AS weight
FROM $baskets
GROUP BY 1, grp, ranks
