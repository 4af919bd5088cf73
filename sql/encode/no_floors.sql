-- Only the user's own threshold applies.
SELECT grp, 1 AS lowest FROM $keys
