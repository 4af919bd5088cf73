-- The prune step: a candidate stays when every subset of one item less is frequent.
-- The two that it was joined from are known to be.
SELECT joined.prefix, joined.r, joined.grp, joined.ranks
FROM $joined
ANTI JOIN (
    SELECT part.whole
    FROM (
        SELECT ranks AS whole, list_filter(ranks, lambda x: x <> dropped) AS ranks
        FROM (SELECT ranks, unnest(list_slice(ranks, 1, len(ranks) - 2)) AS dropped FROM $joined) AS member
    ) AS part
    ANTI JOIN $frequent ON frequent.ranks = part.ranks
) AS doomed ON doomed.whole = joined.ranks
