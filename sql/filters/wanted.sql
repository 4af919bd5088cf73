-- The items of `containing`, in the items' own type.
SELECT DISTINCT $key AS item FROM (SELECT unnest($texts) AS given) AS listed WHERE $key IS NOT NULL
