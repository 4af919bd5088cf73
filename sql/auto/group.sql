-- The values that name a group.
SELECT $by FROM $groups WHERE grp = $grp
