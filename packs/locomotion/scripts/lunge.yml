# The clip travels one block ahead (-z). The warp makes it end on the mark, even though the mark moves on the way.
client: scout
model: scout
root_bone: travel
until: 1s
timeline:
  - {at: 2t, param: {strike: true, mark: [0, 0, -2]}}
  - {at: 6t, param: {mark: [1, 0, -3]}}
  - {at: 10t, expect: {root_motion: [1, 0, -3]}}
