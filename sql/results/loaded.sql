-- The rows of a saved table, each with the number of its group.
SELECT saved.*, groups.grp AS _grp FROM $saved JOIN $groups ON $same_group
