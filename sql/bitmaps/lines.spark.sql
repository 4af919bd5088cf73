-- As lines.sql, but a large class is numbered in shares, so that no task has to sort all its rows.
WITH numbered AS (
    SELECT class, share * 2147483648 + row_number() OVER (PARTITION BY class, share ORDER BY tid) - 1 AS t, mask, ranks
    FROM (SELECT *, pmod(xxhash64(tid), $longest DIV 50000 + 1) AS share FROM $rows) AS shared
)
SELECT t, explode(ranks) AS r FROM numbered
UNION ALL
SELECT t, masked.id AS r FROM numbered JOIN $masked ON masked.class = numbered.class
WHERE (numbered.mask & masked.bit) <> 0
