"""Places, messages and diagnostics: the words that every other folder shares."""
