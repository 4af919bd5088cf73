-- How many rows hold these members.
SELECT CAST(coalesce(sum(n), 0) AS BIGINT) AS entries FROM $suspects
