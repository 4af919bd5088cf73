-- An item's random bits within its group. The outer hash keeps the salt from cancelling out under XOR.
CAST((hash(hash($item, $grp, $salt)) >> $unused_bits) AS BIGINT)
