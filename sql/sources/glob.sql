-- The files that an address or a pattern names.
SELECT file FROM glob($pattern) ORDER BY file
