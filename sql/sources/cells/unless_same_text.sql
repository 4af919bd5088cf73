-- The text of a cell that its value does not give back, such as 007 or 1.5 for a whole number.
CASE WHEN CAST($value AS VARCHAR) = $cell THEN NULL ELSE $cell END
