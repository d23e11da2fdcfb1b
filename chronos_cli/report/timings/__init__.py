"""Frame data, for people and for programs."""
