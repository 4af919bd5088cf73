-- Pairs of items that correlate closely. The commonest itemset that holds both stands for the pair, and
-- never overstates it.
WITH single AS (
  SELECT DISTINCT grp, list_extract(items, 1) AS item, n FROM $itemsets WHERE len(items) = 1
), pair AS (
  SELECT grp, item, variant, max(n) AS n
  FROM (
    SELECT grp, n, item, unnest(items) AS variant
    FROM (SELECT grp, n, items, unnest(items) AS item FROM $itemsets) AS member
  ) AS together
  WHERE item <> variant
  GROUP BY grp, item, variant
), counted AS (
  SELECT pair.grp AS _grp, pair.item, pair.variant, pair.n AS "count", one.n AS antecedent_count,
         other.n AS consequent_count, groups.n_baskets
  FROM pair
  JOIN single AS one ON one.grp = pair.grp AND one.item = pair.item
  JOIN single AS other ON other.grp = pair.grp AND other.item = pair.variant
  JOIN $groups ON groups.grp = pair.grp
)
SELECT DISTINCT $scope AS scope, item, variant FROM (SELECT *, $counts FROM counted) AS widened WHERE $phi >= $close
