-- The itemsets that are frequent already, or will be if they go on as they began.
SELECT counters.grp, counters.ranks
FROM $counters JOIN $groups ON groups.grp = counters.grp
WHERE counters.n >= groups.min_count
    OR (counters.n >= $evidence
        AND counters.n * $intervals >= groups.min_count * least($steps - counters.since, $intervals))
