"""One body in the world, and the parts that it is made of."""
