-- No rules, but their types, to check the user's measures against before any work.
SELECT grp, items AS antecedent, items AS consequent, $extras FROM $itemsets WHERE FALSE
