"""A JSON Schema for each kind of file."""
