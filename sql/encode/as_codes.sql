-- The frequent items, in the form in which they are counted again.
SELECT grp, item, r, bit, CASE WHEN listed THEN r END AS listed_rank FROM $items
