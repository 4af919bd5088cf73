-- A row's new members that got no bit.
list(new.id) FILTER (WHERE new.listed)
