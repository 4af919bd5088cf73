-- Where spaces separate items, tabs do too.
replace($line, chr(9), ' ')
