-- Doubles the contingency table with the cells that lack the item at one place: by inclusion and
-- exclusion, the same cells of the subset without that item, less those that have it.
-- Bit j of a cell's number says that the item at place j + 1 is absent.
SELECT sets.grp, sets.items, sets.n,
       list_concat(sets.cells, list_transform(
           generate_series(1, len(sets.cells)),
           lambda i: list_extract(previous.cells, i) - list_extract(sets.cells, i))) AS cells
FROM $sets
JOIN $previous ON previous.grp = sets.grp
    AND previous.items = list_concat(list_slice(sets.items, 1, $place - 1),
                                     list_slice(sets.items, $place + 1, len(sets.items)))
