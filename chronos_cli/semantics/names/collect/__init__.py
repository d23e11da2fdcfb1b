"""The occurrences in one file, found from the records of that file alone."""
