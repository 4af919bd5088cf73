-- The stored cells of a sparse frame that hold their item.
SELECT position + 1 AS position, place FROM $cells WHERE nullif(CAST(amount AS DOUBLE), CAST('NaN' AS DOUBLE)) > 0
