-- The members that only the masks hold.
SELECT class, id, bit FROM $members WHERE NOT listed
