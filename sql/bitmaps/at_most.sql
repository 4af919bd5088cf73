-- A level, cut off where the run is sure to be refused.
SELECT * FROM $level LIMIT $rows
