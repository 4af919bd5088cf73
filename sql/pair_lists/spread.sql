-- Some adjacent bits of the mask, each in a lane of its own.
((((mask >> $shift) & $taken) * $copies) & $lane_ends)
