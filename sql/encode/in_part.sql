-- One of several parts of the baskets, for ids that cannot be cut into ranges.
abs(hash(lines.tid) % $parts) = $part
