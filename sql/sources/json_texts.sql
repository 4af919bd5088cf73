-- JSON records, each field read as text.
SELECT $columns FROM read_json([$paths], columns = $types, records = 'true', format = 'auto', compression = 'uncompressed')
