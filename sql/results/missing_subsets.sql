-- How often an itemset, less one of its items, is not listed.
SELECT count(*) AS n
FROM (
    SELECT grp, list_filter(items, lambda x: x <> left_out) AS items
    FROM (SELECT grp, items, unnest(items) AS left_out FROM $itemsets WHERE len(items) > 1) AS whole
) AS subset
ANTI JOIN $itemsets AS listed ON listed.grp = subset.grp AND listed.items = subset.items
