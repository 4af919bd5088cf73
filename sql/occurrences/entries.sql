-- A row per candidate that a row of AprioriTid's table holds.
SELECT t, prefix AS a, unnest(ranks) AS b, weight FROM $occurrences
