-- The rows of the new classes that hold a member which had no bit: its new bit, or its place in a list.
SELECT pair.a AS class, pair.tid, max((pair.mask & new.inherited)) AS common,
       bit_or(((pair.mask & new.inherited) | new.bit)) AS mask, $ranks AS ranks
FROM (
    SELECT tid, mask, last_new, a, unnest(ranks) AS b
    FROM (SELECT tid, mask, unnest(ranks) AS a, ranks FROM $rows WHERE len(ranks) > 1) AS entry
    JOIN $classes ON classes.class = entry.a
) AS pair
JOIN $new ON new.class = pair.a AND new.was = pair.b
WHERE pair.a < pair.b AND pair.b <= pair.last_new
GROUP BY pair.a, pair.tid
