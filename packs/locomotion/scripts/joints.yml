# Where the right elbow is, in blocks: it hangs at the side, and a jab lifts it and brings it ahead (-z).
controller: walker
joints: [right_forearm]
until: 6t
timeline:
  - {at: 0, expect: {joints: {right_forearm: [0.3585, 1.1254, 0]}}}
  - {at: 1t, click: LEFT}
  - {at: 5t, expect: {joints: {right_forearm: [0.2509, 1.3879, -0.3917]}}}
