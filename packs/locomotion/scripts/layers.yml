# The upper body waves, jabs and flinches while the legs keep walking.
controller: walker
bones: all
until: 70t
timeline:
  - {at: 0, param: {move_z: 1}}

  - {at: 20t, click: RIGHT}
  - at: 30t
    expect:
      client: {upper: {state: wave}}
      pose:
        right_arm: {rotation: [0, 0, 140], shares: {wave: 1}}
        body: {shares: {walk_ahead: 0.5, wave: 0.5}}
        right_leg: {shares: {walk_ahead: 1}}
  - {at: 44t, expect: {client: {upper: {state: empty}}, pose: {right_arm: {shares: {walk_ahead: 1}}}}}

  - {at: 46t, click: LEFT}
  - {at: 50t, expect: {move_limit: 0.8, pose: {right_arm: {rotation: [-90, 0, 0]}}}}

  - {at: 58t, param: {struck: true}}
  - {at: 58t, expect: {params: {struck: false}, client: {reaction: {state: flinch}}}}
  - {at: 60t, expect: {pose: {body: {shares: {walk_ahead: 1, flinch: 1}}}}}
  - {at: 61t, param: {struck: true}}
  - {at: 61t, expect: {client: {reaction: {state: flinch, time: 0}}}}
  - {at: 67t, expect: {client: {reaction: {state: calm}}}}
