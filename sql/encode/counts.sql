-- Lines per item. An item may be repeated in a basket, so this is an upper bound on its count.
SELECT $by, item, count(tid) AS n, count(*) AS all_lines FROM $lines GROUP BY $by, item
