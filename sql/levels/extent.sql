-- What the plan depends on: the range of the ranks, the lines, the pairs, and the lowest threshold.
SELECT coalesce(min(first_rank), 0) AS first_rank, coalesce(max(last_rank), 0) AS last_rank,
       CAST(coalesce(sum(n_lines), 0) AS BIGINT) AS n_lines,
       CAST(coalesce(sum(n_items * (n_items - 1) // 2), 0) AS BIGINT) AS n_pairs,
       coalesce(min(min_count), 1) AS lowest_count
FROM (
    SELECT items.grp, min(items.r) AS first_rank, max(items.r) AS last_rank, sum(items.n) AS n_lines,
           count(*) AS n_items
    FROM $items SEMI JOIN $singles ON singles.r = items.r
    GROUP BY items.grp
) AS per_group
JOIN $groups ON groups.grp = per_group.grp
