-- The items of the rules just chosen, and their variants.
WITH taken AS (SELECT scope, item FROM $members SEMI JOIN $best USING (place))
SELECT scope, item FROM taken
UNION
SELECT scope, variant AS item FROM $variants SEMI JOIN taken USING (scope, item)
