-- The count of one bit, read from the sums of the lanes.
((list_extract(sums, place // $n_lanes + 1) >> ((place % $n_lanes) * $lane_bits)) & $lane_max)
