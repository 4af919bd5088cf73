-- Bonferroni's adjustment.
p_value * tests
