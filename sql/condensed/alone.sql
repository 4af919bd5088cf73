-- The candidates that no other candidate holds.
SELECT grp, items, n FROM $numbered
ANTI JOIN (SELECT smaller.id FROM $smaller JOIN $holders USING (ranks) WHERE holders.n > 1) AS absorbed USING (id)
