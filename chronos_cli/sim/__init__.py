"""Records and a timeline to frames."""
