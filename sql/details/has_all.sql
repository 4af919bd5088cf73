-- Whether a list has all of a few values. list_has_all would build a hash set for every row.
len(list_filter($few, lambda wanted: NOT list_contains($many, wanted))) = 0
