-- Whether a candidate holds an ancestor of the item in one place.
coalesce(list_has_any(items, $above), false)
