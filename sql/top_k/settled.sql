-- Keeps each threshold from falling again: the sets below it are gone, and stand here as one large tie.
SELECT grp, bar - 1 AS n, 0 AS sets, $many AS promised FROM $bars
