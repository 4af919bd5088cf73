-- All rows of the new classes.
SELECT class, tid, mask, ranks FROM $inheriting ANTI JOIN $newcomers USING (class, tid)
UNION ALL
SELECT class, tid, mask, CAST(ranks AS INT[]) AS ranks FROM $newcomers
