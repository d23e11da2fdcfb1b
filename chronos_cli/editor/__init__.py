"""What any editor asks of a pack with unsaved text. Places are spans, or offsets in characters."""
