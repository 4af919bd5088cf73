-- One scan of a range of the baskets.
SELECT t, grp, tid, ranks FROM $baskets WHERE t >= $start AND t < $stop
