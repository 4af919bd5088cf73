-- A working table with the user's own columns in place of the group's number.
SELECT $by, $columns FROM $kept JOIN $groups ON groups.grp = kept.grp
