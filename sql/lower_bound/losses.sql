-- Counted itemsets with their loss: how many baskets of the prefix lack the last item.
SELECT sets.grp, sets.ranks, sets.n, parents.n - sets.n AS loss
FROM $sets JOIN $parents ON parents.ranks = list_slice(sets.ranks, 1, len(sets.ranks) - 1)
