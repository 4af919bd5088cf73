-- The baskets that hold each itemset. A basket only meets the sets whose rarest item it has, and most of
-- those fail on the signature, before any list is read.
SELECT sets.key, basket.tid, basket.ranks
FROM (
  SELECT tid, ranks, signature, unnest(ranks) AS r
  FROM (
    SELECT tid, ranks, list_reduce(
      list_transform(ranks, lambda one: CAST(1 AS BIGINT) << (one % 63)), lambda so_far, bits: so_far | bits
    ) AS signature
    FROM $horizontal
    WHERE len(ranks) > 0
  ) AS signed
) AS basket
JOIN $sets ON sets.anchor = basket.r
WHERE CASE WHEN (basket.signature & sets.signature) <> sets.signature THEN FALSE
           ELSE sets.size = 1 OR $has_all END
