-- A cell in a form that SQL reads itself. The pattern keeps a cast from rounding or guessing.
CASE WHEN regexp_full_match($cell, $pattern) THEN $value END
