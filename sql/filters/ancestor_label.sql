-- An ancestor is its own label.
CASE WHEN nodes.is_ancestor THEN nodes.item ELSE CAST(lines.label AS VARCHAR) END
