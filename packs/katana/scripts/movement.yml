controller: katana
until: 5s
clips: {run-stop: 300}
timeline:
  - {at: 0, set: {speed: 0.2}}
  - {at: 500, set: {speed: 0.3, sprinting: true}}
  - {at: 1s, set: {speed: 0, sprinting: false}}
  - {at: 1s, expect: {client: {main: {state: idle, clips: {run-stop: 1}}}}, throughout: 250}
  # Walking ends a slash early.
  - {at: 1.5s, click: LEFT}
  - {at: 1.6s, set: {speed: 0.2}}
  - {at: 2.1s, expect: {state: null, events: [{type: leave, cause: move_cancel}]}}
  # Sneak and click in the air to dive. Touching the ground starts the landing move.
  - {at: 3s, set: {speed: 0, jumping: true, on_ground: false}}
  - {at: 3.3s, action: SNEAK}
  - {at: 3.35s, click: LEFT}
  - {at: 3.35s, expect: {state: dive}}
  - {at: 3.8s, set: {jumping: false, on_ground: true}}
  - {at: 3.8s, expect: {state: land}}
