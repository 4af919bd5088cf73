-- For each depth: its nodes, those with children, the candidates among those,
-- and at most how many baskets reach a node on average.
SELECT trie.depth, count(*) AS nodes, count(CASE WHEN trie.has_children THEN 1 END) AS parents,
       count(CASE WHEN trie.has_children AND trie.is_candidate THEN 1 END) AS inner_candidates,
       avg(items.n) AS reach
FROM $trie JOIN $items ON items.r = list_min(trie.ranks)
GROUP BY trie.depth
ORDER BY trie.depth
