-- A level's itemsets as members of their classes. Perfect extensions count towards their siblings instead.
SELECT grp, base AS class, prefix, n, whole, min_count, bit_count(perfect) AS perfect
FROM $level JOIN $bases USING (base)
WHERE n < whole OR NOT $skip_perfect
