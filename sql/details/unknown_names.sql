-- The names that no frequent item has.
SELECT name FROM $chosen WHERE r IS NULL ORDER BY name
