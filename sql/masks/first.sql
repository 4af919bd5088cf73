-- A class's members as the first level of its masks. `later` holds the siblings that may extend a member.
SELECT $offset + class AS base, CAST(0 AS BIGINT) AS prefix, bit, n, min_count, CAST(0 AS BIGINT) AS perfect,
       (siblings & (~((bit | (bit - 1))))) AS later
FROM $members
JOIN (SELECT class, bit_or(bit) AS siblings FROM $members WHERE NOT listed GROUP BY class) AS masked USING (class)
WHERE NOT listed
