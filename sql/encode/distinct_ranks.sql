-- A list without its repeats. list_distinct builds a hash table for each list, which only a long one repays.
CASE WHEN len(ranks) > 100 THEN list_distinct(ranks)
     ELSE list_filter(ranks, lambda r, place: list_position(ranks, r) = place) END
