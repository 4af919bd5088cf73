-- Benjamini and Hochberg's step-up adjustment.
min(p_value * tests / place) OVER (PARTITION BY _grp ORDER BY p_value DESC)
