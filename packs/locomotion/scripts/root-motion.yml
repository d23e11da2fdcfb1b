# The bone "travel" gives each clip's ground speed: a walk covers 2 blocks a second. Ahead is -z.
controller: walker
root_bone: travel
until: 3s
timeline:
  - {at: 0, param: {move_z: 1}}
  # The player loses 0.16 of a block while speeding up.
  - {at: 2s, expect: {root_motion: [0, 0, -3.8401]}}
  - {at: 3s, expect: {root_motion: [0, 0, -5.8401]}}
