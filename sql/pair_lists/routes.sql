-- How many members of the new classes are new to the masks, how many are listed, and the masks' candidates.
SELECT CAST(sum(newcomers) AS BIGINT) AS newcomers, CAST(sum(listed) AS BIGINT) AS listed,
       CAST(sum(masked * (masked - 1) // 2) AS BIGINT) AS candidates, max(masked) AS widest
FROM (
    SELECT count(*) FILTER (WHERE is_new) AS newcomers, count(*) FILTER (WHERE listed) AS listed,
           count(*) FILTER (WHERE NOT listed) AS masked
    FROM $members GROUP BY class
) AS class
