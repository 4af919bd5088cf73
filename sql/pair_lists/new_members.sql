-- The members that had no bit in the class before, with the bits that their siblings bring along.
SELECT class, was, id, bit, listed, inherited
FROM (SELECT *, bit_or(CASE WHEN is_new THEN 0 ELSE bit END) OVER (PARTITION BY class) AS inherited FROM $members) AS member
WHERE is_new
