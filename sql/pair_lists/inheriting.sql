-- The rows of the new classes, with the members that already had a bit.
SELECT class, tid, (mask & inherited) AS mask, CAST(NULL AS INT[]) AS ranks
FROM (SELECT unnest(ranks) AS class, tid, mask FROM $rows) AS entry
JOIN $classes USING (class)
