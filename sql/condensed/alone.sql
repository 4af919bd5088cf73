-- The candidates that no other candidate holds.
SELECT grp, items, n FROM $numbered
SEMI JOIN (SELECT ranked.id FROM $ranked JOIN $holders USING (ranks) WHERE holders.n = 1) AS alone USING (id)
