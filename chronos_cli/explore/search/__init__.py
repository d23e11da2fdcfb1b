"""The search over what a player can do."""
