-- The rows of some classes, numbered within each class, with all their members in one list.
SELECT row_number() OVER (PARTITION BY class ORDER BY mask) - 1 AS t,
       CASE WHEN masked IS NULL THEN ranks ELSE list_concat(
           coalesce(ranks, CAST([] AS INT[])),
           list_transform(list_filter(masked, lambda m: (m.bit & mask) <> 0), lambda m: m.id)
       ) END AS ranks
FROM $rows
LEFT JOIN (SELECT class, list({'id': id, 'bit': bit}) AS masked FROM $members WHERE NOT listed GROUP BY class) AS masks
USING (class)
