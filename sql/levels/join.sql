-- The join step: two itemsets that differ in their last item only make a candidate.
WITH split AS (
    SELECT id, grp, ranks, list_slice(ranks, 1, len(ranks) - 1) AS head, list_max(ranks) AS r FROM $frequent
)
SELECT a.id AS prefix, b.r, a.grp, list_append(a.ranks, b.r) AS ranks
FROM split AS a JOIN split AS b ON a.grp = b.grp AND a.head = b.head AND a.r < b.r
