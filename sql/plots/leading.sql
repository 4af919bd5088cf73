-- The first rows that link two items or more, numbered in the result's order.
SELECT *, $members AS _members, row_number() OVER (ORDER BY $order) AS _place
FROM (SELECT * FROM $source WHERE $links ORDER BY $order LIMIT $n) AS firsts
