-- Whether the basket has the candidate's items up to one place. Most fail early, unlike in list_has_all.
$earlier AND list_contains(reached.ranks, list_extract(leaves.ranks, $place))
