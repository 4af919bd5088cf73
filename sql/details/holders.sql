-- The baskets that hold each itemset. A basket only meets the sets whose rarest item it has, and most of
-- those fail on the signature, before any list is read. The lists are compared inside unnest, as a WHERE
-- would move into the join, which copies them and takes twice as long.
SELECT unnest(CASE WHEN $has_all THEN [sets.key] END) AS key, basket.tid, basket.ranks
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
JOIN $sets ON sets.anchor = basket.r AND (basket.signature & sets.signature) = sets.signature
