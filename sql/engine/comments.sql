-- The tables of the current database that have a comment.
SELECT table_name, comment FROM duckdb_tables()
WHERE database_name = current_database() AND schema_name = current_schema() AND comment IS NOT NULL
