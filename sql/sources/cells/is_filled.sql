-- Whether a line has more than separators and blanks. Its first cell nearly always settles that.
CASE WHEN $first >= '!' THEN TRUE ELSE ltrim(concat($cells), $blanks) <> '' END
