-- The counters that have not yet seen every interval. Pairs may be counted without being listed.
SELECT grp, ranks, since FROM $counters WHERE since + $intervals > $step AND ($pairs_listed OR len(ranks) <> 2)
