-- The lines of a stream that has had no batch.
SELECT CAST(NULL AS BIGINT) AS tid, CAST(NULL AS TEXT) AS item WHERE FALSE
