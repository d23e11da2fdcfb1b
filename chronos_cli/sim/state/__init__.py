"""State is declared once. Copies, and the keys of a search, follow from the declaration."""
