"""A syntax tree to its value."""
