-- The rows of the baskets that pass the user's condition. Rows in no basket stay, to be reported.
SELECT $columns
FROM $source AS line
SEMI JOIN (SELECT $keys FROM $source GROUP BY $keys HAVING _sa_tid IS NULL OR $condition) AS kept ON $same_basket
