-- JSON has no infinity and no NaN.
CASE WHEN isfinite($value) THEN $value END
