-- One row with a list that has each item at its rank + 1. A rank with no item, and the last place, is NULL.
SELECT list_transform(list_sort(list({'r': every.r, 'item': items.item})), lambda entry: entry.item) AS by_rank
FROM (SELECT unnest(generate_series(0, last_rank + 1)) AS r
      FROM (SELECT coalesce(max(r), 0) AS last_rank FROM $items) AS extent) AS every
LEFT JOIN $items ON items.r = every.r
