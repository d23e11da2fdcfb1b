"""Playing clips, blended into a pose."""
