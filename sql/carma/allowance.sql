-- How often a set that is not listed may have been missed, before and after this batch.
SELECT grp, n_baskets, CAST($before AS BIGINT) AS missed_before, CAST($after AS BIGINT) AS missed_after
FROM $groups
