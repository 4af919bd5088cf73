-- An item of a frequent set of size k + 1 is in k of its subsets of size k. One that is in fewer of a
-- basket's candidates is trimmed from that basket, and a basket left too short is dropped.
SELECT t, list_sort(list(r)) AS ranks
FROM (
    SELECT hits.t, member.r
    FROM $hits JOIN (SELECT id, unnest(ranks) AS r FROM $candidates) AS member ON member.id = hits.id
    GROUP BY hits.t, member.r
    HAVING count(*) >= $size
) AS useful
GROUP BY t
HAVING count(*) > $size
