# A jab reaches a friend 300 ms late: 200 on the way, and 100 in the buffer. A far viewer updates every fourth tick.
controller: walker
bones: [right_arm]
until: 1s
viewers:
  - {name: friend, distance: 5, latency: 200}
  - {name: far, distance: 40}
timeline:
  - {at: 100, click: LEFT}
  - {at: 350, expect: {viewers: {friend: {client: {upper: {state: empty}}}, far: {lod: 2, updated: false}}}}
  - {at: 400, expect: {viewers: {friend: {client: {upper: {state: jab}}}, far: {lod: 2, updated: true}}}}
  - {at: 500, viewer: {name: far, distance: 5}}
  - {at: 550, expect: {viewers: {far: {lod: 0, updated: true}}}}
