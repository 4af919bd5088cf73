-- Rules as pairs of keys.
SELECT $antecedent AS antecedent, $consequent AS consequent, confidence FROM $rules
