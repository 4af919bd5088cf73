-- Each candidate with the number of baskets that reached its node.
SELECT trie.ranks, coalesce(total.n, 0) AS n FROM $trie LEFT JOIN $total USING (node) WHERE trie.is_candidate
