-- The itemsets that reach their group's threshold.
SELECT itemsets.* FROM $itemsets LEFT JOIN $bars ON bars.grp = itemsets.grp WHERE itemsets.n >= coalesce(bars.bar, 0)
