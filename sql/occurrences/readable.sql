-- AprioriTid's table with a row per basket and candidate.
SELECT baskets.grp, baskets.tid, candidates.ranks
FROM $entries
JOIN $candidates ON candidates.prefix = entries.a AND candidates.r = entries.b
JOIN $baskets ON baskets.t = entries.t
