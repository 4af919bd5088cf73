-- The splits that meet the conditions which cannot prune the search.
SELECT whole, n, rest, moved, rest_size
FROM (
  SELECT split.*, $counts
  FROM (
    SELECT split.*, split.n AS "count", antecedent.n AS antecedent_count, consequent.n AS consequent_count,
           groups.n_baskets
    FROM $splits AS split
    JOIN $subsets AS antecedent ON antecedent.key = $antecedent
    JOIN $subsets AS consequent ON consequent.key = $consequent
    JOIN $groups ON groups.grp = antecedent.grp
  ) AS split
) AS split
WHERE rest_size <= $most_rest AND $confidence >= $min_confidence AND $lift >= $min_lift
