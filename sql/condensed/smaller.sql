-- The candidates that a larger one might hold. Each item of theirs costs a step, so the largest are spared.
SELECT id, ranks FROM $ranked
SEMI JOIN (
    SELECT id FROM $numbered
    JOIN (SELECT grp, realm, max(len(items)) AS longest FROM $numbered GROUP BY grp, realm) AS realms USING (grp, realm)
    WHERE len(items) < longest
) AS smaller USING (id)
