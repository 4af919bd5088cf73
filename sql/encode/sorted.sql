-- Lines with each basket's together. Sorting integers costs less than the cache misses of grouping them unsorted.
SELECT * FROM $lines ORDER BY tid
