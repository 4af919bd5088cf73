-- Joins each itemset with its later siblings, and finds the count and the closure of the results.
SELECT rest.base, rest.prefix, sibling.bit, CAST(sum(rest.weight) AS BIGINT) AS n, bit_and(rest.common) AS closure,
       max(rest.known) AS known, max(sibling.min_count) AS min_count, count(*) AS reach
FROM $rest
JOIN $level AS sibling ON sibling.base = rest.base AND sibling.prefix = rest.parent
WHERE (rest.mask & sibling.bit) <> 0
GROUP BY rest.base, rest.prefix, sibling.bit
HAVING sum(rest.weight) >= max(sibling.min_count)
