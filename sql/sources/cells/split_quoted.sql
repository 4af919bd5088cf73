-- The cells of a line, of which some may be in quotes to protect a separator.
CASE WHEN contains($line, $quote)
     THEN list_transform(
         regexp_extract_all($line || $separator, $cell, 1),
         lambda part: CASE WHEN regexp_matches(part, $closed)
                           THEN replace(regexp_extract(part, $closed, 1), $quote || $quote, $quote) ELSE part END)
     ELSE string_split($line, $separator) END
