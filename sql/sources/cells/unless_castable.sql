-- The text of a cell that gave no value.
CASE WHEN $value IS NULL THEN $cell END
