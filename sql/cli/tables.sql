-- The tables and views of the database in use.
SELECT CASE WHEN table_schema = current_schema() THEN table_name ELSE table_schema || '.' || table_name END AS name
FROM information_schema.tables
WHERE table_catalog = current_database()
ORDER BY name
