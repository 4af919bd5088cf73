-- Rules with the value of all their lines, and of the consequent's, in the baskets that hold both sides.
SELECT rules.*, coalesce(worth.value, 0) AS value,
       coalesce(list_reduce(
         list_transform(worth.parts, lambda part: CASE WHEN list_contains(rules.consequent, part.item) THEN coalesce(part.value, 0) ELSE 0 END),
         lambda so_far, more: so_far + more
       ), 0) AS consequent_value
FROM $rules
LEFT JOIN $worth ON worth.key = rules.whole
