-- The itemsets that some rule refers to.
SELECT subsets.* FROM $subsets SEMI JOIN $keys AS used USING (key)
