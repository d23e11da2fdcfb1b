"""Rules for any file: how it is read, and its keys and values."""
