-- Counters that run from this step on.
SELECT grp, ranks, CAST($step AS BIGINT) AS since, CAST($n AS BIGINT) AS n FROM $itemsets
