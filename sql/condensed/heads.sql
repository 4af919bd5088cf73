-- Each listed member with its perfect extensions taken in, and whether any other extension is frequent.
-- A member that always comes with an earlier one is left out: that one's class holds all its closed sets.
SELECT members.id AS class, members.grp, members.n,
       list_sort(CASE WHEN perfect IS NULL THEN list_append(members.stem, members.item)
                      ELSE list_concat(list_append(members.stem, members.item), perfect) END) AS items,
       coalesce(grows, FALSE) AS grows
FROM $members
LEFT JOIN (
    SELECT class, list(item) FILTER (WHERE n = whole) AS perfect, bool_or(n < whole) AS grows FROM $level GROUP BY class
) AS extension ON extension.class = members.id
ANTI JOIN $level AS earlier ON earlier.was = members.id AND earlier.n = members.n
WHERE members.listed
