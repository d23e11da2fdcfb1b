"""YAML, read as the server reads it."""
