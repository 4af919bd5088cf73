-- Each listed member with its perfect extensions taken in, and whether any other extension is frequent.
SELECT members.id AS class, members.grp, members.n,
       list_sort(CASE WHEN perfect IS NULL THEN list_append(members.stem, members.item)
                      ELSE list_concat(list_append(members.stem, members.item), perfect) END) AS items,
       coalesce(grows, FALSE) AS grows
FROM $members
LEFT JOIN (
    SELECT class, list(item) FILTER (WHERE n = whole) AS perfect, bool_or(n < whole) AS grows FROM $level GROUP BY class
) AS extension ON extension.class = members.id
WHERE members.listed
