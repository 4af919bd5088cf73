-- The horizontal layout: each basket's list, with the items that only its mask holds.
SELECT grp, tid,
       CASE WHEN masked IS NULL THEN ranks ELSE list_concat(
           coalesce(ranks, CAST([] AS INT[])),
           list_transform(list_filter(masked, lambda m: (m.bit & mask) <> 0), lambda m: m.r)
       ) END AS ranks
FROM $packed
LEFT JOIN (SELECT grp, list({'r': r, 'bit': bit}) AS masked FROM $items WHERE NOT listed GROUP BY grp) AS masks
USING (grp)
WHERE ranks IS NOT NULL OR mask <> 0
