# A character with a rig. Its scripts name the model: "model: scout".
main:
  initial_state: move
  parameters:
    # Blocks a second, to the right and ahead.
    move_x: {type: float, default: 0}
    move_z: {type: float, default: 0}
    # What the head looks at, and how much.
    gaze: {type: vector, default: [0, 1.5, -4], smooth: 100}
    attention: {type: float, default: 1}
    # Where a lunge ends, from where it began.
    mark: {type: vector, default: [0, 0, -1]}
    strike: {type: trigger}
  states:
    # No transitions between the gaits: matching picks the clip, and the moment in it.
    move:
      match:
        clips: [stand, walk_ahead, walk_right, walk_back, walk_left, run]
        root: travel
        bones: [left_foot, right_foot]
        velocity: [move_x, move_z]
    lunge:
      animation: lunge
      inTick: 1
      warp: {to: mark, start: 0.25, end: 0.75}
      # The head lets go of its target during the blow.
      curves: {attention: {0: 1, 0.25: 0, 0.75: 0, 1: 1}}
  transitions:
    - {from: move, to: lunge, when: strike}
    - {from: lunge, to: move, exit_time: 1}
  rig:
    - {type: feet, feet: [left_foot, right_foot], hips: hips, states: [move]}
    - {type: look_at, bone: head, target: gaze, limit: 70, weight: attention}
    - {type: spring, bones: [tail1, tail2, tail3], frequency: 2, damping: 0.4}
