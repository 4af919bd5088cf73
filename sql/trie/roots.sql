-- The descent starts from the single items, in one part of the blocks.
SELECT * FROM $singles WHERE (block // $n_ranks) % $parts = $part
