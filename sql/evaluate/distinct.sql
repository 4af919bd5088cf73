-- Each rule once, although several groups may have it.
SELECT DISTINCT $columns FROM $rules
