-- Perfect extensions are part of the closure and need no counting. An itemset whose closure gains an earlier
-- member is not `live`: that member's branch reaches the same closed sets.
WITH counted AS (SELECT * FROM $counted AS given)
SELECT base, prefix, bit, n, min_count, closure, (siblings & (~((closure | (bit - 1))))) AS later,
       ((closure & (bit - 1)) & (~known)) = 0 AS live, reach
FROM counted
JOIN (SELECT base, prefix, bit_or(bit) AS siblings FROM counted GROUP BY base, prefix) AS class USING (base, prefix)
