-- The columns of the masks that the next level needs.
SELECT base, prefix, mask, weight, common FROM $rest
