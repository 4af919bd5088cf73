-- How many classes have how many members that are frequent in every combination. Adding a member loses at
-- most its deficit, the prefix's count less its own; the smallest deficits are added while the count holds.
SELECT grp, members, perfect, count(*) AS classes
FROM (
    SELECT max(grp) AS grp, count(*) AS members, max(perfect) AS perfect
    FROM (
        SELECT grp, class, prefix, perfect, whole - min_count AS spare,
               sum(whole - n) OVER (PARTITION BY class, prefix ORDER BY n DESC ROWS UNBOUNDED PRECEDING) AS deficit
        FROM $members
    ) AS member
    WHERE deficit <= spare GROUP BY class, prefix
) AS sure
GROUP BY grp, members, perfect
