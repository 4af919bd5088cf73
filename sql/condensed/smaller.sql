-- The candidates that a larger one might hold. Each item of theirs costs a step, so the largest are spared.
SELECT id, ranks FROM $ranked
SEMI JOIN (
    SELECT id FROM $numbered QUALIFY len(items) < max(len(items)) OVER (PARTITION BY grp, realm)
) AS smaller USING (id)
