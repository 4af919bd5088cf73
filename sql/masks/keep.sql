-- The level without the itemsets that were rejected.
SELECT * FROM $level SEMI JOIN $kept ON kept.major = level.base AND kept.minor = (level.prefix | level.bit)
