-- What DuckDB's functions mean, in Spark SQL, for those that sqlglot leaves as they are or gets wrong.
-- _1, _2 and _3 are the arguments. `transform(array(x), ...)` gives x a name, so that it is computed once.
SELECT
  CAST(array_size(_1) AS BIGINT) AS len,
  sort_array(_1) AS list_sort,
  sort_array(_1, FALSE) AS list_reverse_sort,
  concat(coalesce(_1, array()), coalesce(_2, array())) AS list_concat,
  slice(_1, CAST(greatest(_2, 1) AS INT), CAST(greatest(_3 - greatest(_2, 1) + 1, 0) AS INT)) AS list_slice,
  try_element_at(_1, CAST(nullif(_2, 0) AS INT)) AS list_extract,
  nullif(array_position(_1, _2), 0) AS list_position,
  array_size(array_except(_2, _1)) = 0 AS list_has_all,
  arrays_overlap(_1, _2) AS list_has_any,
  array_intersect(_1, _2) AS list_intersect,
  aggregate(_1, CAST(0 AS BIGINT), (_sa_sum, _sa_term) -> _sa_sum + coalesce(_sa_term, 0)) AS list_sum,
  get(transform(array(_1), _sa_all -> aggregate(slice(_sa_all, 2, array_size(_sa_all)), get(_sa_all, 0), _2)), 0)
    AS list_reduce,
  CASE WHEN (_2 - _1) * _3 < 0 THEN array()
       ELSE sequence(CAST(_1 AS BIGINT), CAST(_2 AS BIGINT), CAST(_3 AS BIGINT)) END AS generate_series,
  -- A group with no value gives NULL, not an empty list.
  nullif(_1, array()) AS list,
  -- Never negative, as an unsigned hash is.
  shiftrightunsigned(xxhash64(_1), 1) AS hash,
  shiftleft(_1, CAST(_2 AS INT)) AS shift_left,
  shiftright(_1, CAST(_2 AS INT)) AS shift_right,
  try_divide(CAST(_1 AS DOUBLE), _2) AS divide,
  -- Unique, and dense within each partition. No task has to see all the rows.
  monotonically_increasing_id() + 1 AS any_row_number,
  -- Spark warns of every window without a partition. Those that are left run over items or groups.
  spark_partition_id() < 0 AS one_partition
