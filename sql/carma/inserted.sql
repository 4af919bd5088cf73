-- A batch's counts. A set that is new may have been missed as often as the allowance so far.
SELECT counts.grp, counts.items, counts.n, allowance.missed_before AS missed
FROM $counts JOIN $allowance ON allowance.grp = counts.grp
