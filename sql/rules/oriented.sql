-- Splits as rules between keys.
SELECT whole, n, $antecedent AS antecedent, $consequent AS consequent FROM $splits
