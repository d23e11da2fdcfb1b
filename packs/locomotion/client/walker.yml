# The whole body: 8-way movement on the ground, and a jump.
main:
  initial_state: ground
  parameters:
    # Where the player is heading: 1 is a walk, and 2 straight ahead is a run.
    move_x: {type: float, default: 0, smooth: 100}
    move_z: {type: float, default: 0, smooth: 100}
  states:
    ground:
      initial_state: move
      states:
        move:
          fade: {mode: fixed_speed, length: 4, easing: sine_in_out}
          mixer:
            type: directional
            parameters: [move_x, move_z]
            children:
              - {animation: stand, at: [0, 0]}
              - {animation: walk_ahead, at: [0, 1]}
              - {animation: walk_ahead_right, at: [0.7, 0.7]}
              - {animation: walk_right, at: [1, 0]}
              - {animation: walk_back_right, at: [0.7, -0.7]}
              - {animation: walk_back, at: [0, -1]}
              - {animation: walk_back_left, at: [-0.7, -0.7]}
              - {animation: walk_left, at: [-1, 0]}
              - {animation: walk_ahead_left, at: [-0.7, 0.7]}
              - {animation: run, at: [0, 2]}
        land:
          animation: land
          inTick: 1
          moveLimit: 0.5
          clientLock: {action: [JUMP]}
          events: {dust: 0.25}
    air:
      initial_state: leap
      states:
        leap:
          inTick: 1
          sequence:
            - {animation: take_off}
            - {animation: rise, inTick: 1}
        fall: {animation: fall, inTick: 4}
  transitions:
    - {from: move, to: air, when: jumping}
    - {from: ground, to: fall, when: "!on_ground"}
    - {from: air, to: land, when: on_ground && !jumping}
    - {from: leap, to: fall, exit_time: 1}
    - {from: land, to: move, exit_time: 0.8}

# The server drives this layer. It replaces the right arm, and half of the rest above the belt.
upper:
  initial_state: empty
  layer:
    blend: override
    mask: {body: 0.5, right_arm: 1}
  states:
    empty: {animation: empty, inTick: 4}
    wave: {animation: wave, inTick: 3}
    jab: {animation: jab, inTick: 1, moveLimit: 0.8}

# A flinch is added to whatever the layers above are doing.
reaction:
  initial_state: calm
  parameters:
    struck: {type: trigger}
  layer: {blend: additive, mask: [body]}
  states:
    calm: {animation: empty, inTick: 1}
    flinch: {animation: flinch, inTick: 0}
  transitions:
    - {from: calm, to: flinch, when: struck}
    - {from: flinch, to: flinch, when: struck}
    - {from: flinch, to: calm, exit_time: 1}
