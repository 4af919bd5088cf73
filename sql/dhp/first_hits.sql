-- The first scan: each basket with the single items that it holds.
SELECT t, CAST(r AS BIGINT) AS id FROM $lines
