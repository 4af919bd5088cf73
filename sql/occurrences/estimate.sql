-- AprioriTid's table for these candidates would have an entry for each basket that holds each.
SELECT CAST(coalesce(sum(n), 0) AS BIGINT) AS n FROM $counted
