-- Candidates with the facts of the item in one place. A join per place streams, where unnesting must regroup.
SELECT candidates.*, $columns
FROM $candidates LEFT JOIN $facts ON facts.item = list_extract(candidates.items, $place)
