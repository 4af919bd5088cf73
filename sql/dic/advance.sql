-- The counters after one more interval.
SELECT grp, ranks, min(since) AS since, CAST(sum(n) AS BIGINT) AS n FROM $counts GROUP BY grp, ranks
