-- A date in the format that the user gave.
try_strptime($cell, [$formats])
