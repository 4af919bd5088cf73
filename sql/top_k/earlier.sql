-- The histogram so far.
SELECT grp, n, sets FROM $best
