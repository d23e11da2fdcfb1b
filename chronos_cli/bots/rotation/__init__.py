"""The search for the most damage that a weapon can deal in a given time."""
