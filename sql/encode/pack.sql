-- A row per basket: a mask of its common items, and a list of the others.
-- Removing repeats from a list is slow, so it is done only where two ranks left the same mark.
SELECT $group AS grp, tid, size, mask,
       CASE WHEN bit_count(marks) < len(ranks) THEN $distinct_ranks ELSE ranks END AS ranks
FROM (
    SELECT $grouping, lines.tid, CAST(count(lines.item) AS INT) AS size, bit_or(codes.bit) AS mask,
           bit_or(codes.mark) AS marks,
           list(codes.listed_rank) FILTER (WHERE codes.listed_rank IS NOT NULL) AS ranks
    FROM $lines
    JOIN (SELECT *, coalesce((CAST(1 AS BIGINT) << (listed_rank % 63)), 0) AS mark FROM $codes) AS codes
      ON $same_item
    WHERE lines.tid IS NOT NULL
    GROUP BY $grouping, lines.tid
) AS basket
