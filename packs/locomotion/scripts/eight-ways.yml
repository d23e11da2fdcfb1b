# The player walks in each of the eight directions, and then runs forward.
controller: walker
bones: all
until: 11s
timeline:
  - {at: 0, expect: {client: {main: {state: move, clips: {stand: 1}}}}}

  - {at: 0.2s, param: {move_x: 0, move_z: 1}}
  - {at: 1.35s, expect: {client: {main: {clips: {walk_ahead: 1}}}}}

  - {at: 1.4s, param: {move_x: 0.7, move_z: 0.7}}
  - {at: 2.55s, expect: {client: {main: {clips: {walk_ahead_right: 1}}}}}

  - {at: 2.6s, param: {move_x: 1, move_z: 0}}
  - {at: 3.75s, expect: {client: {main: {clips: {walk_right: 1}}}}}

  - {at: 3.8s, param: {move_x: 0.7, move_z: -0.7}}
  - {at: 4.95s, expect: {client: {main: {clips: {walk_back_right: 1}}}}}

  - {at: 5s, param: {move_x: 0, move_z: -1}}
  - {at: 6.15s, expect: {client: {main: {clips: {walk_back: 1}}}}}

  - {at: 6.2s, param: {move_x: -0.7, move_z: -0.7}}
  - {at: 7.35s, expect: {client: {main: {clips: {walk_back_left: 1}}}}}

  - {at: 7.4s, param: {move_x: -1, move_z: 0}}
  - {at: 8.55s, expect: {client: {main: {clips: {walk_left: 1}}}}}

  - {at: 8.6s, param: {move_x: -0.7, move_z: 0.7}}
  - {at: 9.75s, expect: {client: {main: {clips: {walk_ahead_left: 1}}}}}

  - {at: 9.8s, param: {move_x: 0, move_z: 2}}
  - {at: 10.95s, expect: {client: {main: {clips: {run: 1}}}}}
