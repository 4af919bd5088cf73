-- The new classes that bring bits along.
SELECT class, bit_or(bit) AS inherited FROM $members WHERE NOT is_new GROUP BY class HAVING count(*) >= $least
