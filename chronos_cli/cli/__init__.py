"""One small command a file. Each imports what it needs when it runs, to start quickly."""
