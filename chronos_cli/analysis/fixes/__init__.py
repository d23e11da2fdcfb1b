"""The edits that fix diagnostics. They are worked out only when someone asks."""
