-- How many items stand left in one rule and right in another.
SELECT count(*) AS items
FROM (SELECT item FROM $members GROUP BY item HAVING bool_or(is_left) AND NOT bool_and(is_left)) AS mixed
