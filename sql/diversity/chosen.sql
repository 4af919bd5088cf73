-- The chosen rules.
SELECT $columns FROM $rules SEMI JOIN $chosen ON chosen.place = rules._place
