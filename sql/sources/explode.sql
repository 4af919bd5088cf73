-- A row for each member of a list. An empty basket keeps one row, and so does a row that is in no basket.
SELECT tid, $item AS item, $extras
FROM (
    SELECT tid, unnest(CASE WHEN tid IS NOT NULL AND array_length(members) > 0 THEN members ELSE [NULL] END) AS cell, $extras
    FROM (SELECT tid, $items AS members, $extras FROM $source) AS listed
) AS exploded
