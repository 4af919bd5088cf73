-- The parts of a level. Without a sort in between, numbering them would keep all parts on one thread.
SELECT * FROM $parts ORDER BY class, r
