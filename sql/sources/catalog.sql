-- Every table and view that the connection can see.
SELECT database_name, schema_name, name, is_view, in_search_path(database_name, schema_name) AS is_near, internal
FROM (
    SELECT database_name, schema_name, table_name AS name, FALSE AS is_view, internal FROM duckdb_tables()
    UNION ALL
    SELECT database_name, schema_name, view_name, TRUE, internal FROM duckdb_views()
)
