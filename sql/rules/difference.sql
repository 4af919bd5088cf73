-- For each pair of keys, the items of the first set that are not in the second.
SELECT larger.grp, list_filter(larger.items, lambda member: NOT list_contains(smaller.items, member)) AS items
FROM (SELECT DISTINCT $larger AS larger_key, $smaller AS smaller_key FROM $pairs) AS pair
JOIN $subsets AS larger ON larger.key = pair.larger_key
JOIN $subsets AS smaller ON smaller.key = pair.smaller_key
