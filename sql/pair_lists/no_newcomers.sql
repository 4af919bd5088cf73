-- No member is new to the masks.
SELECT 0 AS class, CAST(0 AS BIGINT) AS common, CAST(0 AS BIGINT) AS mask WHERE FALSE
