-- Joins siblings into candidates, and prunes one whose subset without the prefix's last item is infrequent.
-- That subset would be a child of the head's `twin`, which is the head without that item.
SELECT row_number() OVER () + $offset AS node, head.node AS parent, tail.node AS twin, tail.r
FROM $level AS head
JOIN $level AS tail ON tail.class = head.class AND tail.r > head.r
LEFT JOIN $level AS subset ON subset.class = head.twin AND subset.r = tail.r
WHERE head.leads AND (head.twin IS NULL OR subset.r IS NOT NULL)
