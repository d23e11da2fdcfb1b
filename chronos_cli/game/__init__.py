"""Facts of the game that the rules and the simulator both read."""
