-- Bins of about equal frequency for each numeric column. A value goes, with all its ties, to the bin in
-- which the middle of its rows falls, so a value on most rows does not swallow the others.
WITH tally AS (
    SELECT place, number, count(*) AS n
    FROM (
        SELECT unnest(range(len(numbers))) AS place, unnest(numbers) AS number
        FROM (SELECT [$numbers] AS numbers FROM $source WHERE tid IS NOT NULL)
    )
    WHERE number IS NOT NULL
    GROUP BY place, number
),
placed AS (
    SELECT place, number,
           floor(list_extract([$bins], place + 1) * (sum(n) OVER (PARTITION BY place ORDER BY number) - n / 2)
                 / sum(n) OVER (PARTITION BY place)) AS bin
    FROM tally
)
SELECT place, sum(different) AS different, list(lowest) AS starts, max(highest) AS highest
FROM (SELECT place, count(*) AS different, min(number) AS lowest, max(number) AS highest FROM placed GROUP BY place, bin)
GROUP BY place
