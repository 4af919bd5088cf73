-- The user's facts about items, keyed in the items' own type.
SELECT DISTINCT * FROM (SELECT $key AS item, $columns FROM $source) AS keyed WHERE item IS NOT NULL
