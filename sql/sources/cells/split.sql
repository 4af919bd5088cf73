-- The cells of a line.
string_split($line, $separator)
