-- The members of the classes that are too wide for a mask.
SELECT * FROM $members SEMI JOIN (SELECT class FROM $members WHERE listed) AS wide USING (class)
