-- From places in the triangular array back to pairs of frequent items.
SELECT row_number() OVER () AS id, a.id AS prefix, b.r, a.grp, [a.r, b.r] AS ranks, place.n
FROM (SELECT slot, n, CAST(floor((1 + sqrt(1 + 8 * slot)) / 2) AS BIGINT) AS line FROM $counts) AS place
JOIN $singles AS a ON a.r = place.slot - place.line * (place.line - 1) // 2 + $first_rank
JOIN $singles AS b ON b.r = place.line + $first_rank
