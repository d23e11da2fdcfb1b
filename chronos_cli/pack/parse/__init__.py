"""One file's bytes to its record. Nothing here knows of any other file."""
