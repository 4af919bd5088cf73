-- The lines of one batch.
SELECT $tid AS tid, $others FROM $lines
