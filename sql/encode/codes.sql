-- Gives a rank `r` to each item that may be frequent, rarest first, and a bit to the commonest of them.
-- The number of baskets is not known yet: the sample gives a figure that it almost surely exceeds.
-- An item goes into the baskets' lists, unless its run of 9 bits is set so often that counting bits is cheaper.
WITH estimate AS (
    SELECT grp, coalesce(seen, 0) * $every AS likely,
           CAST(greatest(0, seen - $margin * sqrt(seen)) * $every AS BIGINT) AS n_baskets
    FROM $keys
    LEFT JOIN (SELECT keys.grp, count(*) AS seen FROM $sample JOIN $keys ON $sample_in_group GROUP BY keys.grp) AS sampled
    USING (grp)
), threshold AS (
    SELECT grp, greatest(likely, 1) AS likely, $threshold AS assumed FROM estimate JOIN $floors USING (grp)
), ranked AS (
    SELECT keys.grp, item, n, likely,
           CAST(row_number() OVER (ORDER BY keys.grp, n, item) - 1 AS INT) AS r,
           CAST(row_number() OVER (PARTITION BY keys.grp ORDER BY n DESC, item DESC) - 1 AS INT) AS place,
           count(*) OVER (PARTITION BY keys.grp) AS n_items, sum(n) OVER () AS n_lines
    FROM $allowed AS counts JOIN $keys ON $counts_in_group JOIN threshold ON threshold.grp = keys.grp
    WHERE n >= assumed AND item IS NOT NULL
), coded AS (
    SELECT grp, item, r, CASE WHEN place < $width THEN (CAST(1 AS BIGINT) << (62 - place)) ELSE 0 END AS bit,
           place < $width AND (n_items <= $width OR sum(n) OVER (PARTITION BY grp, place // 9) / likely
               >= greatest($dense_run, $worth_a_run / n_lines)) AS masked
    FROM ranked
)
SELECT keys.*, counts.item, counts.n, threshold.assumed, coded.r, coalesce(coded.bit, 0) AS bit,
       CASE WHEN NOT coded.masked THEN coded.r END AS listed_rank
FROM $counts
JOIN $keys ON $counts_in_group
JOIN threshold ON threshold.grp = keys.grp
LEFT JOIN coded ON coded.grp = keys.grp AND coded.item = counts.item
