-- Some adjacent bits of a word, each in a lane of its own.
(((($word >> $shift) & $taken) * $copies) & $lane_ends)
