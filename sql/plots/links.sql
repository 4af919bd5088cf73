-- For each item, the first row that holds it. Rows that only link the same items again would make a hairball.
WITH placed AS (SELECT * FROM $ranked)
SELECT * FROM placed
SEMI JOIN (
  SELECT min(_place) AS _first FROM (SELECT _place, unnest(_members) AS item FROM placed) AS listed GROUP BY item
) AS firsts ON firsts._first = placed._place
