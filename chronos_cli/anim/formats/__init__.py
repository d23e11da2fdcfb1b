"""Model files, read into a skeleton and clips."""
