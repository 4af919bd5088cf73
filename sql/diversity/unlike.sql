-- The rules that have none of the covered items.
SELECT place, scope, item
FROM $open
ANTI JOIN (SELECT place FROM $open SEMI JOIN $covered USING (scope, item)) AS alike USING (place)
