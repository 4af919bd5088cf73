-- The members of some classes, each with its whole bitmap in one row.
SELECT level.*, $words FROM $level JOIN $singles ON singles.node = level.node
