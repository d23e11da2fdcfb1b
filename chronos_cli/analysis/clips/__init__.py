"""The work of `chronos clip`."""
