"""What other players see of an actor: packets, delay, level of detail and culling."""
