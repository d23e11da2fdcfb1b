# All three weapons share this machine. Each model has its own clips under these names.
main:
  initial_state: idle
  states:
    attack1: &attack
      animation: attack-1
      inTick: 2
      moveLimit: 0.2
      clientLock:
        action: [JUMP]
    attack2:
      <<: *attack
      animation: attack-2
    attack3:
      <<: *attack
      animation: attack-3
    special:
      <<: *attack
      animation: special
      moveLimit: 0
    dodge:
      animation: dodge
      inTick: 2
      clientLock:
        action: [JUMP, MOVE]
    stagger:
      animation: stagger
      inTick: 2
      clientLock:
        action: [JUMP, MOVE]
    # The first reserved state whose condition is true plays, so idle comes last.
    die: {animation: fall, inTick: 3}
    jump: {animation: jump, inTick: 3}
    run: {animation: run, inTick: 3}
    walk: {animation: walk, inTick: 3}
    idle: {animation: stand, inTick: 4}
