-- A set is inserted when the batch has more of it than the batch's share of the allowance.
SELECT grp, n_baskets, missed_after - missed_before + 1 AS min_count FROM $allowance
