"""Records to diagnostics."""
