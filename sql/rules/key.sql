-- An itemset's key: the XOR of its items' codes, so that taking an item out is one more XOR.
list_reduce(list_transform($items, lambda member: $code), lambda so_far, bits: xor(so_far, bits))
