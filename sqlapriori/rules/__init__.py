"""Association rules: finding them from itemsets, measuring them, choosing among them and applying them."""
