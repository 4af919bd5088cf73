-- Whether any item takes away from a sum.
coalesce(min($amount) < 0, false)
