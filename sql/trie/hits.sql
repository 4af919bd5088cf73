-- From bitmaps of one word back to a row per basket and candidate that it holds.
SELECT (reached.block // $n_ranks) * 63 + flags.place AS t, sets.id
FROM $reached
JOIN (SELECT trie.node, candidates.id FROM $trie JOIN $candidates ON candidates.ranks = trie.ranks) AS sets
    ON sets.node = reached.node
CROSS JOIN (SELECT unnest(generate_series(0, 62)) AS place) AS flags
WHERE ((reached.w0 >> CAST(flags.place AS INT)) & 1) = 1
