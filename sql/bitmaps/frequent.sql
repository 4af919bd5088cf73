-- The candidates that reach the threshold.
SELECT candidates.node, candidates.parent AS class, CASE WHEN tail.leads THEN tail.node END AS twin, candidates.r,
       head.grp, tail.item, list_append(head.stem, head.item) AS stem, counts.n, head.min_count, TRUE AS leads,
       head.n AS whole
FROM $counts
JOIN $candidates ON candidates.node = counts.node
JOIN $level AS head ON head.node = candidates.parent
JOIN $level AS tail ON tail.node = candidates.twin
WHERE counts.n >= $min_count AND counts.n >= head.min_count
