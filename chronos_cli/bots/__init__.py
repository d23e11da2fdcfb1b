"""Playing the simulator well: best rotations, reach, bots and duels."""
