-- Rules with their counts in the new data.
SELECT rules.*, both_sides.n AS "count", left_side.n AS antecedent_count, right_side.n AS consequent_count
FROM $rules
JOIN $counts AS both_sides ON both_sides.grp = rules.grp AND both_sides.items = rules.items
JOIN $counts AS left_side ON left_side.grp = rules.grp AND left_side.items = rules.antecedent
JOIN $counts AS right_side ON right_side.grp = rules.grp AND right_side.items = rules.consequent
