-- The rows whose item is one of the chosen.
SELECT * FROM $source SEMI JOIN $chosen ON chosen.item = source.item
