-- About one basket in every few, chosen by its id.
SELECT DISTINCT $by, tid FROM $lines WHERE tid IS NOT NULL AND ($every = 1 OR hash(tid) % $every = 0)
