# The whole body. The first reserved state whose condition is true plays, so idle comes last.
main:
  initial_state: idle
  states:
    attack1: &attack
      animation: slash-1
      inTick: 2
      exclusive: true
      moveLimit: 0.3
      clientLock:
        input: [LOCK, DIRECTION]
        action: [JUMP]
    attack2:
      <<: *attack
      animation: slash-2
    attack3:
      <<: *attack
      animation: slash-3
      outTick: 4
    thrust:
      <<: *attack
      animation: thrust
    whirl:
      <<: *attack
      animation: whirl
    charge:
      animation: iai-hold
      moveLimit: 0
      in:
        "*": iai-ready
      onStart: Camera.setCameraPreset('close')
      onEnd: Camera.clearState()
    iai:
      <<: *attack
      animation: iai-cut
      inTick: 0
    dive:
      <<: *attack
      animation: dive
    land:
      <<: *attack
      animation: dive-land
      inTick: 0
    roll:
      animation: roll
      inTick: 0
      exclusive: true
      clientLock:
        action: [JUMP, SNEAK, MOVE]
    stagger:
      animation: stagger
      inTick: 1
      exclusive: true
      moveLimit: 0
    jump:
      animation: jump
      inTick: 2
    run:
      animation: run
      to:
        idle: run-stop
    walk:
      animation: walk
    idle:
      animation: stand

# The arms, which play over walking. Their resting clip moves no bone.
arms:
  initial_state: empty
  states:
    guard:
      animation: guard
      inTick: 2
      weight: -1
      moveLimit: 0.5
    sheathe:
      animation: sheathe
    empty:
      animation: empty
