# No clip moves the tail. As the hips drop in a lunge its end lags above them, and then it settles.
client: scout
model: scout
joints: [tail1, tail3]
root_bone: travel
until: 3s
timeline:
  - {at: 10t, param: {strike: true}}
  - {at: 13t, expect: {joints: {tail1: [0, 0.7188, 0.125], tail3: [0, 0.8244, 0.6134]}}}
  - {at: 3s, expect: {joints: {tail1: [0, 0.8125, 0.125], tail3: [0, 0.8125, 0.625]}}}
