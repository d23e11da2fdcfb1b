# Between moves, the pose follows what the player does.
controller: katana
timeline:
  - {at: 0, set: {speed: 0.2}}
  - {at: 0, expect: {client: {main: {state: walk}}}}
  - {at: 500, set: {speed: 0.3, sprinting: true}}
  - {at: 500, expect: {client: {main: {state: run}}}}
  - {at: 1s, set: {jumping: true, on_ground: false}}
  - {at: 1s, expect: {client: {main: {state: jump}}}}
  - {at: 1.5s, set: {speed: 0, sprinting: false, jumping: false, on_ground: true}}
  - {at: 2s, set: {dead: true}}
  - {at: 2.5s, expect: {client: {main: {state: die}}}}
