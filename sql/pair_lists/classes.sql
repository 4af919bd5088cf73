-- Each new class with the bits that its members bring along.
SELECT class, bit_or(CASE WHEN is_new THEN 0 ELSE bit END) AS inherited, bool_or(is_new) AS has_newcomers
FROM $members GROUP BY class
