-- The bucket of the itemset made of a prefix and one more item.
CAST(abs(hash($prefix, $r) % $buckets) AS BIGINT) % $buckets
