-- The classes that have a new member, and the last of those.
SELECT class, max(was) AS last_new FROM $new GROUP BY class
