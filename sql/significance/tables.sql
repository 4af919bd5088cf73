-- The distinct 2x2 tables of the rules. Many rules share one.
SELECT _grp, "count", antecedent_count, consequent_count, groups.n_baskets, count(*) AS rules
FROM $rules JOIN $groups ON groups.grp = rules._grp
GROUP BY _grp, "count", antecedent_count, consequent_count, groups.n_baskets
