-- Fisher's exact test: the chance of this many joint baskets or more, were the sides independent.
-- It sums the tail that leads away from the mean, from the table (w, x; y, z) on. Each term is the last
-- times a falling ratio, and the sum stops where the rest is below the precision of a double.
SELECT _grp, "count", antecedent_count, consequent_count, rules,
       CASE WHEN above THEN least(tail, 1) ELSE 1 - tail END AS p_value
FROM (
  SELECT *, CASE WHEN least(w, x, y, z) < 0 THEN 0 ELSE exp($log_first + ln(list_reduce(
    list_transform(generate_series(terms + 1, 1, -1), lambda step: CASE WHEN step > terms THEN CAST(1 AS DOUBLE) ELSE
      ((x + 1 - step) * (y + 1 - step)) / ((w + step) * (z + step)) END),
    lambda later, ratio: 1 + later * ratio
  ))) END AS tail
  FROM (
    SELECT *, CAST(ceil(greatest(0, least(
      x, y, 36 / nullif(fall, 0) + 1, spread * (sqrt(fall * fall + 72 / spread) - fall) + 15
    ))) AS BIGINT) AS terms
    FROM (
      SELECT *, ln(((w + 1) * (z + 1)) / (greatest(x, 1) * greatest(y, 1))) AS fall,
             1 / (1 / (w + 1) + 1 / greatest(x, 1) + 1 / greatest(y, 1) + 1 / (z + 1)) AS spread
      FROM (
        SELECT *,
               CAST(CASE WHEN above THEN n11 ELSE n10 + 1 END AS DOUBLE) AS w,
               CAST(CASE WHEN above THEN n10 ELSE n11 - 1 END AS DOUBLE) AS x,
               CAST(CASE WHEN above THEN n01 ELSE n00 - 1 END AS DOUBLE) AS y,
               CAST(CASE WHEN above THEN n00 ELSE n01 + 1 END AS DOUBLE) AS z
        FROM (SELECT *, $cells, _n * _all > _a * _c AS above FROM (SELECT *, $counts FROM $tables) AS widened) AS cells
      ) AS turned
    ) AS shaped
  ) AS bounded
) AS summed
