-- A JSON value as plain text.
json_extract_string($cell, '$')
