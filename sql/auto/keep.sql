-- The level without the itemsets that were rejected.
SELECT * FROM $level SEMI JOIN $kept ON kept.major = level.class AND kept.minor = level.r
