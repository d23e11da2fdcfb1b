"""Places, messages and diagnostics: the basic types that every other folder uses."""
