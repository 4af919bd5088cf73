-- Each item's name: the commonest of its labels, and the first in the alphabet among equals.
SELECT item, label
FROM (
  SELECT item, label, sum(n) AS n
  FROM (
    SELECT item, trim(CAST($label AS TEXT)) AS label, count(*) AS n
    FROM $source
    WHERE item IS NOT NULL
    GROUP BY item, $label
  ) AS spelling
  WHERE label <> ''
  GROUP BY item, label
) AS counted
QUALIFY row_number() OVER (PARTITION BY item ORDER BY n DESC, label) = 1
