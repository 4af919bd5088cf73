-- The thresholds to try, given in the order of the groups' numbers.
SELECT grp, CAST(list_extract(string_split($floors, ','), grp + 1) AS BIGINT) AS lowest FROM $keys
