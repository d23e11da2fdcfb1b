# A quick combo with a short reach, whose third hit launches; then the air, up and down attacks.
form: SkyForm
targets:
  - {name: close, distance: 1.5}
  - {name: apart, distance: 2.5}
timeline:
  - {at: 0, attack: normal, every: 250, times: 3}
  - {at: 50, expect: {state: attack1, targets: {close: {health: 92}, apart: {health: 100}}}}
  - {at: 300, expect: {state: attack2, targets: {close: {health: 84}}}}
  - {at: 650, expect: {state: attack3, targets: {close: {health: 72, effects: {launch: {height: 3}}}}}}
  - {at: 900, expect: {state: null}}
  - {at: 1000, attack: up}
  - {at: 1100, expect: {state: up, targets: {close: {health: 64}}}}
  - {at: 1350, set: {on_ground: false}, attack: normal}
  - {at: 1400, expect: {state: air, move_limit: 0.8, targets: {close: {health: 54}}}}
  - {at: 1450, expect: {targets: {close: {effects: {launch: null}}}}}
  - {at: 1650, attack: down}
  - {at: 1750, expect: {state: down, targets: {close: {health: 42}, apart: {health: 100}}}}
