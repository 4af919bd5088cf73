-- Every prefix of a candidate is a node of the trie. A single item's node is its rank.
SELECT CASE WHEN len(ranks) = 1 THEN CAST(list_min(ranks) AS BIGINT)
            ELSE $n_ranks + row_number() OVER () END AS node,
       ranks, is_candidate, has_children
FROM (
    SELECT list_slice(ranks, 1, depth) AS ranks, bool_or(depth = len(ranks)) AS is_candidate,
           bool_or(depth < len(ranks)) AS has_children
    FROM (SELECT ranks, unnest(generate_series(1, len(ranks))) AS depth FROM $candidates) AS cut
    GROUP BY list_slice(ranks, 1, depth)
) AS prefix
