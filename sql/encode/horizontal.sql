-- A list of ranks per basket.
SELECT grp, tid, list(r) AS ranks FROM $lines JOIN $items USING (grp, item) GROUP BY grp, tid
