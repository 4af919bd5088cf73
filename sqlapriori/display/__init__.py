"""Results for people: in a notebook, as a page to explore, and as a workbook."""
