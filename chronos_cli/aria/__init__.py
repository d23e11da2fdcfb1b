"""Aria, the script language inside a pack. It knows nothing of the game."""
