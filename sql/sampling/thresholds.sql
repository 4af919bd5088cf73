-- Each group's threshold in the sample: what a barely frequent set should count, less a margin
-- of some standard deviations.
SELECT grp, n_baskets,
       greatest(least(min_count, 2),
                CAST(ceil(min_count * $share
                          - $margin * sqrt(min_count * $share * (1 - $share)
                                           * greatest(0, 1 - min_count / greatest(n_baskets, 1))))
                     AS BIGINT)) AS min_count
FROM $groups
