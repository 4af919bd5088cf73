-- An item of a FIMI file.
CAST($cell AS BIGINT)
