-- Holm's step-down adjustment.
max(p_value * (tests - place + rules)) OVER (PARTITION BY _grp ORDER BY p_value)
