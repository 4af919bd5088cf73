-- A candidate whose whole bucket is under the threshold cannot be frequent.
SELECT a.prefix, a.r, a.grp, a.ranks
FROM (SELECT *, hash(list_slice(ranks, 1, len(ranks) - 1)) AS signature FROM $candidates) AS a
JOIN $counts ON counts.bucket = $bucket
JOIN $groups ON groups.grp = a.grp
WHERE counts.n >= groups.min_count
