"""YAML and TOML as trees that remember where each entry was written."""
