"""The client machine, for both dialects."""
