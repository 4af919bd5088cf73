-- The masks of new classes: no bit has been masked away yet.
SELECT base, prefix, mask, weight, mask AS common FROM $rest
