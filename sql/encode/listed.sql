-- The horizontal layout, where every item is in the lists.
SELECT grp, tid, ranks FROM $packed WHERE ranks IS NOT NULL
