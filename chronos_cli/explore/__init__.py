"""Searches that drive the simulator."""
