-- The bits that a mask may use, lowest first. The sign bit is left out: engines count it differently.
list_transform(generate_series(63 - $width, 62), lambda place: (CAST(1 AS BIGINT) << CAST(place AS INT)))
