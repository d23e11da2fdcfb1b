# Ask for a speed, and matching finds the clip. A walk covers 2 blocks a second.
client: scout
model: scout
until: 4s
timeline:
  - {at: 1s, param: {move_z: 2}}
  - {at: 1s, within: 100, expect: {events: [{type: matched, clip: walk_ahead}]}}
  - {at: 2s, param: {move_z: 6}}
  - {at: 2900, expect: {client: {main: {clips: {run: 1}}}}}
  - {at: 3s, param: {move_x: -2, move_z: 0}}
  - {at: 4s, expect: {client: {main: {clips: {walk_left: 1}}}}}
