-- A date in one of a family of formats, whatever stands between its parts. A year below 1000 means
-- that two digits were taken for four.
nullif(greatest(try_strptime(regexp_replace($cell, $start, '\1/\2/'), [$formats]), TIMESTAMP '1000-01-01'), TIMESTAMP '1000-01-01')
