-- All texts of one column.
SELECT place, cell FROM $cells WHERE place = $place
