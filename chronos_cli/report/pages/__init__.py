"""Web pages: a folder of templates, styles and ES modules for each, and `shared/` for what they have in common."""
