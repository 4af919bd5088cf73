-- Each itemset with its count. Those of the empty set and of single items were known already.
SELECT itemsets.grp, itemsets.items,
       CAST(CASE len(itemsets.items) WHEN 0 THEN coalesce(groups.n_baskets, 0)
                                     WHEN 1 THEN coalesce(ranked.rarest_n, 0)
                                     ELSE coalesce(counts.n, 0) END AS BIGINT) AS n
FROM $itemsets
LEFT JOIN $groups ON groups.grp = itemsets.grp
LEFT JOIN $ranked ON ranked.id = itemsets.id
LEFT JOIN $counts ON counts.ranks = ranked.ranks
