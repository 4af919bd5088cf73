-- Some of each column's texts, the same on every run.
SELECT place, unnest(arg_min(cell, hash(cell), $size)) AS cell FROM $cells GROUP BY place
