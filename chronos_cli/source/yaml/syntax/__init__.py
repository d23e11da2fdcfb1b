"""Why YAML is unreadable, in plain words."""
