-- A cell without the blanks around it, its accents and spaces in their usual form, and NULL if nothing is left.
-- Trimming is slow, so plain ASCII with no blank at either end goes straight through.
CASE WHEN $cell >= '!' AND NOT suffix($cell, ' ') AND NOT suffix($cell, chr(9)) AND NOT suffix($cell, chr(26))
          AND strlen($cell) = length($cell) THEN $cell
     ELSE nullif(replace(nfc_normalize(trim($cell, $blanks)), chr(160), ' '), '') END
