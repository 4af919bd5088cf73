-- Rules with their public columns.
SELECT $columns, grp AS _grp
FROM (SELECT *, $counts FROM $rules JOIN $groups USING (grp)) AS rule
