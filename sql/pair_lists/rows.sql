-- The rows of the classes that are still too wide for a mask.
SELECT class, tid, mask, ranks FROM $newcomers WHERE ranks IS NOT NULL
