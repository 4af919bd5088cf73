-- Each item's name, read back from a result's lists of items and of labels.
SELECT DISTINCT pair.entry.item AS item, pair.entry.label AS label
FROM (
  SELECT unnest(list_transform(generate_series(1, len($items)), lambda place: struct_pack(
    item := list_extract($items, place), label := list_extract($labels, place)
  ))) AS entry
  FROM $source
) AS pair
