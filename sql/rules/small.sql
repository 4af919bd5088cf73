-- The counts of items and pairs, by which `diverse` tells variants of one thing.
SELECT grp, items, n FROM $known WHERE len(items) <= 2
