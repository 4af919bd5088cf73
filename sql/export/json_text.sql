-- A list as a JSON array. Since it starts with a bracket, no spreadsheet takes it for a formula.
CAST(to_json($value) AS VARCHAR)
