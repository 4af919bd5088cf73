-- A level's itemsets as members of their classes. A perfect extension is in its siblings' `perfect` already,
-- so it stands alone.
SELECT grp, base AS class, CASE WHEN $skip_perfect AND n = whole THEN (prefix | bit) ELSE prefix END AS prefix,
       n, whole, min_count, bit_count(perfect) AS perfect
FROM $level JOIN $bases USING (base)
