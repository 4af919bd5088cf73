-- At most how many rows the next level's masks have.
SELECT CAST(coalesce(sum(bit_count(mask) - 1), 0) AS BIGINT) AS reach FROM $rest
