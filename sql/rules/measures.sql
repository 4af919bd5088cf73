-- Every measure of a rule, from four counts of baskets: _n hold both sides, _a the antecedent, _c the
-- consequent, and _all is N. The counts come widened, and each numerator is made a double just before
-- its division. What is undefined is NULL.
SELECT
  _n / nullif(_all, 0) AS support,
  _n / nullif(_a, 0) AS confidence,
  (_n * _all) / nullif(_a * _c, 0) AS lift,
  (_n * _all - _a * _c) / nullif(_all * _all, 0) AS leverage,
  CASE WHEN _n < _a THEN (_a * (_all - _c)) / (_all * (_a - _n)) WHEN _a > 0 THEN CAST('inf' AS DOUBLE) END AS conviction,
  _a / nullif(_all, 0) AS antecedent_support,
  _c / nullif(_all, 0) AS consequent_support,
  _all / nullif(_all, 0) AS representativity,
  coalesce((_n * _all - _a * _c) / nullif(greatest(_n * (_all - _a), _a * (_c - _n)), 0), 0) AS zhangs_metric,
  _n / nullif(_a + _c - _n, 0) AS jaccard,
  coalesce((_n * _all - _a * _c) / nullif(_a * (_all - _c), 0), 0) AS certainty,
  (_n * (_a + _c)) / nullif(2 * _a * _c, 0) AS kulczynski,
  (_all * power(_n * _all - _a * _c, 2)) / nullif(CAST(_a * (_all - _a) AS DOUBLE) * (_c * (_all - _c)), 0) AS chi_squared,
  (_n * _all - _a * _c) / nullif(sqrt(CAST(_a * (_all - _a) AS DOUBLE) * (_c * (_all - _c))), 0) AS phi,
  CASE WHEN _n < least(_a, _c) THEN (_n * (_all - _a - _c + _n)) / ((_a - _n) * (_c - _n)) WHEN _n * (_all - _a - _c + _n) > 0 THEN CAST('inf' AS DOUBLE) END AS odds_ratio,
  _n / nullif(sqrt(_a * _c), 0) AS cosine,
  abs(_a - _c) / nullif(_a + _c - _n, 0) AS imbalance,
  _n / nullif(greatest(_a, _c), 0) AS all_confidence,
  CAST(_n AS BIGINT) AS n11,
  CAST(_a - _n AS BIGINT) AS n10,
  CAST(_c - _n AS BIGINT) AS n01,
  CAST(_all - _a - _c + _n AS BIGINT) AS n00
