-- A set that is not listed may have been missed fewer than min_count times in all. Each batch gets an
-- equal share of that allowance.
SELECT grp, n_baskets, (min_count - 1) * $batch // $batches AS missed_before,
       (min_count - 1) * ($batch + 1) // $batches AS missed_after
FROM $groups
