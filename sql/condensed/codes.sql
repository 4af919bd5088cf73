-- A rank for each item within each realm, rarest among the candidates first.
SELECT CAST(row_number() OVER (ORDER BY grp, realm, n, item) - 1 AS INT) AS r, grp, realm, item, n
FROM (
    SELECT grp, realm, item, count(*) AS n
    FROM (SELECT grp, realm, unnest(items) AS item FROM $numbered) AS entry GROUP BY grp, realm, item
) AS counted
