# The head follows a point, but turns no more than its limit of 70 degrees.
client: scout
model: scout
bones: [head]
until: 3s
timeline:
  - {at: 0, param: {gaze: [2, 1.5, -2]}}
  - {at: 1s, expect: {pose: {head: {rotation: [0, 44.9984, 0]}}}}
  - {at: 1500, param: {gaze: [-2, 1.5, 1]}}
  - {at: 3s, expect: {pose: {head: {rotation: [0, -70, 0]}}}}
