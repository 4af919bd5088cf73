-- For each basket, the first k items that it lacks, each at its best place.
SELECT tid, row_number() OVER (PARTITION BY tid, _grp ORDER BY min(offer)) AS "rank", min(offer) >> 32 AS place
FROM (
  SELECT tid, _grp, unnest(list_slice(list_filter(
    list_slice(offers, 1, $k + len(ranks)), lambda offer: NOT list_contains(ranks, CAST((offer & 2147483647) AS INT))
  ), 1, $k)) AS offer
  FROM $holders JOIN $menus USING (key)
) AS open_offer
GROUP BY tid, _grp, (offer & 2147483647)
QUALIFY "rank" <= $k
