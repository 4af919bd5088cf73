-- Joins each itemset with its later siblings and counts the results on its masks.
-- An extension that keeps its prefix's count is perfect: it can be added to every descendant without
-- counting, so it moves from `later` to `perfect`. A row stands for its itemset with any subset of those.
WITH counted AS (
    SELECT rest.base, rest.prefix, sibling.bit, CAST(sum(rest.weight) AS BIGINT) AS n, count(*) AS reach
    FROM $rest
    JOIN $level AS sibling ON sibling.base = rest.base AND sibling.prefix = rest.parent
    WHERE (rest.mask & sibling.bit) <> 0
    GROUP BY rest.base, rest.prefix, sibling.bit
    HAVING sum(rest.weight) >= max(sibling.min_count)
), class AS (
    SELECT counted.base, counted.prefix, max(head.n) AS whole, max(head.min_count) AS min_count,
           max(head.perfect) AS inherited, bit_or(counted.bit) AS siblings,
           bit_or(CASE WHEN $skip_perfect AND counted.n = head.n THEN counted.bit ELSE 0 END) AS free
    FROM counted
    JOIN $level AS head ON head.base = counted.base AND (head.prefix | head.bit) = counted.prefix
    GROUP BY counted.base, counted.prefix
)
SELECT base, prefix, bit, n, min_count,
       (inherited | CASE WHEN (free & bit) <> 0 THEN (free & (~((bit | (bit - 1))))) ELSE free END) AS perfect,
       CASE WHEN (free & bit) <> 0 THEN 0 ELSE (siblings & (~((free | bit | (bit - 1))))) END AS later,
       whole, reach
FROM counted JOIN class USING (base, prefix)
