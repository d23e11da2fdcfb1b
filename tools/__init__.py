"""Commands for those who work on chronos. They are not installed."""
