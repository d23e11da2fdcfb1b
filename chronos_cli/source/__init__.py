"""Bytes to a tree whose every key and value has a place, read as the server reads it."""
