-- Recommendations with the rule behind each.
SELECT $by, $columns, _grp
FROM (SELECT * FROM $best JOIN $offers USING (place) LEFT JOIN $labels USING (item)) AS chosen
JOIN $groups ON groups.grp = chosen._grp
