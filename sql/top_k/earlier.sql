-- The histogram so far. Its promises lapse, since those sets are counted in their turn.
SELECT grp, n, sets, 0 AS promised FROM $best
