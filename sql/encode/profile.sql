-- Figures for the summary, and two checks on the codes: whether a basket repeated an item, and whether a
-- group has fewer baskets than the sample promised, so that a frequent item may have been left out.
SELECT CAST(coalesce(sum(baskets), 0) AS BIGINT) AS n_baskets,
       CAST(coalesce(sum(baskets) FILTER (WHERE size = 0), 0) AS BIGINT) AS empty_baskets,
       coalesce(min(size) FILTER (WHERE 2 * up_to >= total), 0) AS median_size,
       coalesce(max(size), 0) AS largest_size,
       sum(held) < (SELECT sum(n) FROM $codes WHERE r IS NOT NULL) AS has_repeats,
       (SELECT bool_or(assumed > min_count) FROM $codes JOIN $groups USING (grp)) AS misjudged,
       (SELECT coalesce(min(min_count), 1) FROM $groups) AS min_count,
       CAST(coalesce(sum(held), 0) AS BIGINT) AS entries,
       (SELECT count(listed_rank) FROM $codes) AS listed,
       (SELECT count(r) - count(listed_rank) FROM $codes) AS masked
FROM (SELECT *, sum(baskets) OVER (ORDER BY size) AS up_to, sum(baskets) OVER () AS total FROM $sizes) AS running
