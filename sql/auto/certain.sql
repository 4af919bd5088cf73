-- How many classes have how many members that are frequent in every combination. Adding a member loses at
-- most its deficit, the prefix's count less its own; the smallest deficits are added while the count holds.
SELECT members, count(*) AS classes
FROM (
    SELECT count(*) AS members
    FROM (
        SELECT $class, whole - min_count AS spare,
               sum(whole - n) OVER (PARTITION BY $class ORDER BY n DESC ROWS UNBOUNDED PRECEDING) AS deficit
        FROM $level
    ) AS member
    WHERE deficit <= spare GROUP BY $class
) AS sure
GROUP BY members
