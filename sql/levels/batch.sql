-- One batch of the candidates.
SELECT * FROM $candidates WHERE id % $batches = $batch
