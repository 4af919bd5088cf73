-- A row per item of each rule, with the scope in which the rule competes.
SELECT _place AS place, $scope AS scope, TRUE AS is_left, unnest(antecedent) AS item FROM $rules
UNION ALL
SELECT _place AS place, $scope AS scope, FALSE AS is_left, unnest(consequent) AS item FROM $rules
