-- A list without its repeats.
array_distinct(ranks)
