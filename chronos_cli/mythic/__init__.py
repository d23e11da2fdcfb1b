"""The language of MythicMobs skill lines: their syntax, then their values. It knows no file and no game."""
