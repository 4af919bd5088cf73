-- The frequent items as the first level: one class per group, whose prefix (`stem`) is empty.
SELECT r AS id, grp AS class, grp, r, item, list_slice([item], 1, 0) AS stem, n, items.min_count,
       n_baskets AS whole, bit, listed
FROM $items JOIN $groups USING (grp)
