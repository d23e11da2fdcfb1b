# The ground rises to the right. The right foot lifts, and the hips sink so that the left foot can reach down.
client: scout
model: scout
joints: [hips, left_foot, right_foot]
ground: {slope: 25, towards: 90}
until: 2s
timeline:
  - {at: 0, expect: {joints: {hips: [0, 0.681, 0], left_foot: [-0.1479, 0.0252, 0], right_foot: [0.1479, 0.1631, 0]}}}
  - {at: 1s, param: {move_z: 2}}
