-- The item that each column stands for.
SELECT unnest(range($count)) AS place, unnest([$titles]) AS item
