-- The temporary tables and views of this connection.
SELECT table_name FROM information_schema.tables WHERE table_catalog = 'temp'
