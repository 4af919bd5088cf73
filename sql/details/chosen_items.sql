-- Each of the user's names with the frequent items that have it, or else that have it as their label.
SELECT given.name, grp, r
FROM (SELECT DISTINCT name FROM (SELECT unnest($names) AS name) AS listed) AS given
LEFT JOIN (
  SELECT grp, r, CAST(item AS TEXT) AS name, 1 AS preference FROM $items
  UNION ALL
  SELECT grp, r, label AS name, 2 AS preference FROM $items JOIN $labels USING (item)
) AS known USING (name)
QUALIFY rank() OVER (PARTITION BY given.name ORDER BY preference) = 1
