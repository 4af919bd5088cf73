-- The rows that rank highest across the chosen groups, in each of those groups that has them.
-- Rules over the same items, such as A => B and B => A, wait until other items have had their turn.
WITH placed AS (
  SELECT *, row_number() OVER (PARTITION BY _grp ORDER BY $order) AS _place
  FROM $source WHERE _grp IN ($chosen)
), scored AS (
  SELECT $sides, sum(1 / _place) AS _score FROM placed WHERE _place <= $depth GROUP BY $sides
), best AS (
  SELECT $sides
  FROM (SELECT *, row_number() OVER (PARTITION BY $members ORDER BY _score DESC, $sides) AS _turn FROM scored) AS turns
  ORDER BY _turn, _score DESC, $sides LIMIT $n
)
SELECT * FROM $source SEMI JOIN best ON $same_sides WHERE _grp IN ($chosen)
