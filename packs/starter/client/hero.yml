# What the player's model shows. Each "animation" is a clip of your model.
main:
  initial_state: idle
  # The first state whose condition is true plays. "idle" is always true, so it comes last.
  states:
    # These two play only when a state in controllers/sword.yml names them.
    attack1:
      animation: slash-1
      inTick: 2 # blend in over 2 ticks, of 50 ms each
      moveLimit: 0.2 # move at a fifth of the usual speed
    attack2:
      animation: slash-2
      inTick: 2
      moveLimit: 0.2
    # These names are reserved: they play by themselves.
    run:
      animation: run
    walk:
      animation: walk
    idle:
      animation: idle
