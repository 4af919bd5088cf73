-- About one basket in every few, chosen by its id. The step is a power of two, which spares a division.
SELECT DISTINCT $by, tid FROM $lines WHERE tid IS NOT NULL AND ($every = 1 OR (hash(tid) & ($every - 1)) = 0)
