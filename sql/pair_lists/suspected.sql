-- Whether a member may be in a frequent pair.
a IN (SELECT a FROM $suspects)
