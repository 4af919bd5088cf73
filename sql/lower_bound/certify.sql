-- count(Xab) >= count(Xa) + count(Xb) - count(X) = count(Xa) - loss(Xb). Item b loses no more baskets
-- after a longer prefix, so the bound can be carried on through sets that were never counted.
SELECT candidates.grp, candidates.ranks, xa.n - xb.loss AS n, xb.loss
FROM $candidates
JOIN $known AS xa ON xa.ranks = list_slice(candidates.ranks, 1, $size - 1)
JOIN $known AS xb ON xb.ranks = list_append(list_slice(candidates.ranks, 1, $size - 2), candidates.r)
JOIN $groups ON groups.grp = candidates.grp
WHERE xa.n - xb.loss >= groups.min_count
