-- How many of the first rows there are, and how many different values a column has in them.
SELECT count(*) AS n, count(DISTINCT cell) AS different FROM (SELECT $cell AS cell FROM $source LIMIT 1000) AS start
