-- The schema that a table's name points into, and what has that name there now.
-- The qualifier of a two-part name is a schema of the current database, or else a database.
SELECT schemas.database_name, schemas.schema_name, databases.readonly, taken.kind, taken.comment
FROM duckdb_schemas() AS schemas
JOIN duckdb_databases() AS databases ON databases.database_oid = schemas.database_oid
LEFT JOIN (
    SELECT schema_oid, table_name AS name, 'table' AS kind, comment FROM duckdb_tables()
    UNION ALL
    SELECT schema_oid, view_name AS name, 'view' AS kind, comment FROM duckdb_views()
) AS taken ON taken.schema_oid = schemas.oid AND lower(taken.name) = lower($name)
WHERE (lower(schemas.database_name) = lower(coalesce($catalog, current_database()))
       AND lower(schemas.schema_name) = lower(coalesce($schema, current_schema())))
   OR ($catalog IS NULL AND lower(schemas.database_name) = lower($schema) AND schemas.schema_name = 'main')
ORDER BY schemas.database_name = current_database() DESC
