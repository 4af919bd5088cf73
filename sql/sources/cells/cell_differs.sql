-- Whether a cell is something other than this text with blanks around it.
CASE WHEN contains($cell, $text) THEN trim($cell, $blanks) <> $text ELSE TRUE END
