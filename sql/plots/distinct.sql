-- Each row once.
SELECT DISTINCT * FROM $source
